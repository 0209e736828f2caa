"""Cutting Markdown to a size, at the places where that does least harm."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from hiersum.export.page_markdown import Passage, passages_of

SEAMS = [re.compile(seam) for seam in (r"(?<=\n)", r"(?<=[.!?] )|(?<=[。！？])", r"(?<= )", "")]
"""Where a text may be cut, the best first: after a line, a sentence, a word, or anywhere."""


def runs_within(passages: Iterable[Passage], size: int) -> Iterator[list[Passage]]:
    """Runs of passages that each join to at most `size` characters."""
    run: list[Passage] = []
    length = 0
    for passage in (piece for whole in passages for piece in _fitted(whole, size)):
        if run and length + len(passage.gap) + len(passage.markdown) > size:
            yield run
            run, length = [], 0
        length += len(passage.gap if run else passage.table_head) + len(passage.markdown)
        run.append(passage)
    if run:
        yield run


def _fitted(passage: Passage, size: int) -> Iterator[Passage]:
    """A passage that fits is never cut, though a long row may do without its table's head."""
    if len(passage.table_head + passage.markdown) <= size:
        yield passage
    elif len(passage.markdown) <= size:
        yield passage._replace(table_head="")
    elif passage.blocks[0].kind == "code" and not passage.blocks[0].cell:
        yield from _fenced_pieces(passage, size)
    elif passage.blocks[0].cell and not passage.table_head and "\n" in passage.markdown:
        head, _, row = passage.markdown.rpartition("\n")  # A table's head comes with its first row.
        yield from (Passage(piece, passage.blocks) for piece in pieces_of(head, size))
        yield from _fitted(Passage(row, passage.blocks, "\n"), size)
    else:
        yield from (Passage(p.strip(), passage.blocks) for p in pieces_of(passage.markdown, size))


def _fenced_pieces(passage: Passage, size: int) -> Iterator[Passage]:
    """Each piece of a long block of code has fences of its own."""
    block = replace(passage.blocks[0], nest=(), marker="")
    code = block.code or block.text
    fences = 2 * len(passages_of([block])[0].markdown.partition("\n")[0] + "\n")
    for piece in pieces_of(code, size - fences) if fences < size else ():
        yield from passages_of([replace(block, code=piece)])
    if fences >= size:  # It is little but backticks.
        yield from (Passage(piece, passage.blocks) for piece in pieces_of(code, size))


def pieces_of(text: str, size: int, seams: Sequence[re.Pattern[str]] = SEAMS) -> Iterator[str]:
    """Pieces of at most `size` characters, which add up to the text."""
    piece = ""
    for part in seams[0].split(text):
        for bit in pieces_of(part, size, seams[1:]) if len(part) > size else [part]:
            if len(piece) + len(bit) > size:
                yield piece
                piece = ""
            piece += bit
    yield piece

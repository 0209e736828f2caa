"""One page's main text as GitHub's Markdown: headings, lists, quotations, tables, code, links."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from msgspec.structs import replace

from hiersum.export.markdown import escape, link
from hiersum.model.content import Block

BACKTICKS = re.compile("`+")
MAX_COLUMNS = 100
"""Cells further right share the last column. Higher, and one odd row pads all the others."""


class Passage(NamedTuple):
    """What must not be cut: a heading, a paragraph, a list item, a table row or a block of code."""

    markdown: str
    blocks: Sequence[Block]
    gap: str = "\n\n"
    """What joins it to the passage before."""
    table_head: str = ""
    """The lines that a later row of a table needs before it, if a text is to begin with it."""


def markdown_of(blocks: Sequence[Block]) -> str:
    return joined(passages_of(blocks))


def joined(passages: Iterable[Passage]) -> str:
    """Any run of a page's passages, as a text of its own."""
    texts: list[str] = []
    in_list = False
    for passage in passages:
        text = (passage.gap if texts else passage.table_head) + passage.markdown
        if not passage.markdown.startswith(" "):
            in_list = passage.markdown.partition(" ")[0] == passage.blocks[0].marker
        elif not in_list:  # A cut or a table has ended its list, and a margin would make code.
            text = dedent(text)
        texts.append(text)
    return "".join(texts)


def passages_of(blocks: Sequence[Block]) -> list[Passage]:
    found: list[Passage] = []
    margins: dict[int, str] = {}
    for table, run in groupby(blocks, lambda block: block.cell.table if block.cell else None):
        if table is not None:
            found += _table_rows(list(run))
            continue
        for block in map(_with_list_marker, run):
            before = found[-1].blocks[-1] if found else Block("", "paragraph")
            gap = (
                "\n" if _is_next_item(before, block) else f"\n{_quoting(before, block, margins)}\n"
            )
            found.append(Passage(_indented(block, margins), (block,), gap))
    return found


def _with_list_marker(block: Block) -> Block:
    """Markdown has no label such as "1.2" or "(a)", so that opens a bulleted item's text."""
    if re.fullmatch(r"|-|[0-9]{1,9}[.)]", block.marker):
        return block
    return replace(block, marker="-", text=f"{block.marker} {block.text}")


def _is_next_item(before: Block, block: Block) -> bool:
    """Whether no empty line need part them, as one must before a list that starts at 2."""
    in_one_list = bool(before.marker and block.marker) and before.nest[:1] == block.nest[:1]
    return in_one_list and (block.marker in ("-", "1.") or len(block.nest) <= len(before.nest))


def _quoting(before: Block, block: Block, margins: dict[int, str]) -> str:
    """What the empty line between two blocks needs, to stay in the quotations that hold both."""
    return "".join(margins.get(nest, "") for nest in block.nest if nest in before.nest).rstrip()


def _indented(block: Block, margins: dict[int, str]) -> str:
    """`margins` holds what each list or quotation so far puts before the lines within it."""
    *outer, inner = block.nest or (-1,)
    margins.pop(-1, None)
    margin = "".join(margins.get(nest, "") for nest in outer)
    if block.marker:
        margins[inner] = " " * (len(block.marker) + 1)
    elif block.kind == "quote":
        margins[inner] = "> "
    later = margin + margins.get(inner, "")
    first = f"{margin}{block.marker} " if block.marker else later
    return first + f"\n{later}".join(_lines_of(block))


def _lines_of(block: Block) -> list[str]:
    if block.kind == "code":
        code = block.code or block.text
        fence = "`" * max(3, 1 + max(map(len, BACKTICKS.findall(code)), default=0))
        return [fence, *code.splitlines(), fence]
    if block.kind in ("heading", "title"):
        return [f"{'#' * (block.level or 1)} {_inline(block)}"]
    return [_inline(block)]


def _inline(block: Block) -> str:
    """The block's text, with each link at the next place where its words stand whole."""
    text, pieces, done = block.text, [], 0
    for url, words in zip(block.links, block.link_texts, strict=False):
        if (start := _position(words, text, done)) < 0:
            break
        # An exclamation mark before a link would make it a picture.
        pieces += [re.sub("!$", r"\\!", _spaced(text[done:start])), link(words, url)]
        done = start + len(words)
    return "".join([*pieces, _spaced(text[done:])])


def _position(words: str, text: str, start: int) -> int:
    first = at = text.find(words, start) if words else -1
    for _ in range(3):
        if at < 0:
            break
        if not (
            text[at - 1 : at].isalnum() or text[at + len(words) : at + len(words) + 1].isalnum()
        ):
            return at
        at = text.find(words, at + 1)
    return first


def _spaced(text: str) -> str:
    """Escaped, with the spaces at its ends kept."""
    return (
        text
        if text.isspace()
        else " " * text.startswith(" ") + escape(text) + " " * text.endswith(" ")
    )


def _table_rows(blocks: Sequence[Block]) -> Iterator[Passage]:
    """Markdown's tables must have a head, so one without gets an empty one."""
    rows = [list(row) for _, row in groupby(blocks, lambda block: block.cell and block.cell.row)]
    width = min(MAX_COLUMNS, 1 + max(block.cell.column for block in blocks if block.cell))
    has_head = len(rows) > 1 and all(block.cell and block.cell.is_header for block in rows[0])
    head_blocks = rows.pop(0) if has_head else []
    head = f"{_table_line(head_blocks, width)}\n|{' --- |' * width}\n"
    yield Passage(head + _table_line(rows[0], width), [*head_blocks, *rows[0]])
    for row in rows[1:]:
        yield Passage(_table_line(row, width), row, "\n", head)


def _table_line(row: Sequence[Block], width: int) -> str:
    cells: list[list[str]] = [[] for _ in range(width)]
    for block in row:
        cells[min(block.cell.column if block.cell else 0, width - 1)].append(_inline(block))
    return f"| {' | '.join(map(' '.join, cells))} |"

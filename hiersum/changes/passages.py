"""The pieces in which pages are compared: blocks and table rows, and then their sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from hiersum.language.sentences import split_sentences
from hiersum.model.content import Block

BETWEEN_CELLS = " | "
MAX_ROW = 400
"""A longer row is compared by sentences. Higher, and a page laid out in a table is one row."""
MAX_ROW_NAME = 80
"""A first cell up to this length names such a row, and is shown with each of its sentences."""
MAX_WHOLE = 30
"""A passage up to this length is never split, since "CHF 12.–" is not two sentences."""

Link = tuple[str, str]
"""Its words and its URL."""


class Passage(Struct, gc=False):
    text: str
    block: Block
    """The block that it is, is a part of, or begins with."""
    links: tuple[Link, ...]
    is_bare: bool
    """Whether it is little but links."""
    is_row: bool = False
    label: str = ""
    """The subheading above it, or the first cell of its long row."""
    under: str = ""
    """Where the last heading that is a link leads to."""
    card: str = ""
    """The page that it presents, if it is a part of a card for that."""
    beside: str = ""
    """The same, where it may as well be the page's own text."""

    @property
    def wording(self) -> tuple[str, tuple[Link, ...]]:
        return self.text, self.links

    @property
    def key(self) -> tuple[str, tuple[Link, ...], str]:
        """What versions are lined up by. A short value is only the same under the same name."""
        return self.text, self.links, self.label if len(self.text) <= MAX_WHOLE else ""

    @property
    def is_step(self) -> bool:
        """Whether its place in the order is a part of what it says."""
        return self.block.kind == "code" or self.block.marker[:1].isdigit()


def passages_of(blocks: Sequence[Block]) -> list[Passage]:
    passages: list[Passage] = []
    heading = ""
    for row, group in groupby(blocks, lambda b: b.cell and (b.cell.table, b.cell.row)):
        parts = list(group)
        if row and len(parts) > 1 and sum(len(part.text) for part in parts) <= MAX_ROW:
            passages.append(_row_of(parts))
            continue
        for block in parts:
            if block.kind == "heading":
                heading = block.text if block.level > 1 and not block.aside else ""
            label = heading
            if row:
                is_named = block.cell != parts[0].cell and len(parts[0].text) <= MAX_ROW_NAME
                label = parts[0].text if is_named and not parts[0].aside else ""
            links = _links_in([block])
            is_bare = block.linked or any(words == block.text for words, _ in links)
            passages.append(Passage(block.text, block, links, is_bare, False, label))
    return passages


def _row_of(cells: Sequence[Block]) -> Passage:
    columns = groupby(cells, lambda block: block.cell)
    text = BETWEEN_CELLS.join(" ".join(block.text for block in cell) for _, cell in columns)
    return Passage(text, cells[0], _links_in(cells), all(cell.linked for cell in cells), True)


def _links_in(blocks: Iterable[Block]) -> tuple[Link, ...]:
    return tuple(
        link
        for block in blocks
        if block.links
        for link in zip_longest(block.link_texts, block.links, fillvalue="")
    )


def sentences_of(passage: Passage, language: str) -> Iterator[Passage]:
    """Its sentences, or its lines of code, each with the links that stand in it."""
    lines = [" ".join(line.split()) for line in passage.block.code.splitlines() if line.strip()]
    is_short = len(passage.text) <= MAX_WHOLE and not lines
    if passage.is_row or passage.is_bare or passage.block.level or is_short:
        yield passage
        return
    links, taken = passage.links, 0
    for text in lines or split_sentences(passage.text, language):
        first, start = taken, 0
        while taken < len(links) and (start := text.find(_opening(links[taken]), start) + 1):
            taken += 1
        yield replace(passage, text=text, links=links[first:taken])


def _opening(link: Link) -> str:
    """Enough of a link's words to find it by, should they run over the end of a sentence."""
    return link[0].partition(". ")[0]

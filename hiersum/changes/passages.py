"""The pieces in which pages are compared: blocks and table rows, and then their sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from hiersum.changes.records import BETWEEN_CELLS
from hiersum.language.sentences import split_sentences
from hiersum.model.content import Block

MAX_ROW = 400
"""A longer row is compared by sentences. Higher, and a page laid out in a table is one row."""
MAX_NAME = 80
"""A line up to this length can name a row, a list or a figure."""
MAX_WHOLE = 30
"""A passage up to this length is never split, since "CHF 12.–" is not two sentences."""

Link = tuple[str, str]
"""Its words and its URL."""


class Passage(Struct, gc=False):
    text: str
    block: Block
    """The block that it is, is a part of, or begins with."""
    number: int
    """Where that stands among the page's."""
    links: tuple[Link, ...]
    is_bare: bool
    """Whether it is little but links."""
    cells: tuple[tuple[str, str], ...] = ()
    """Of a row: each cell's column heading and text."""
    heading: str = ""
    """The subheading above it, or the name on its price card."""
    lead: str = ""
    """The line that opens its list, the term before it, or the first cell of its long row."""
    outer: str = ""
    """The heading above its own, where the page has that one more than once."""
    group: str = ""
    """That, or whatever line opens the run of like passages that it stands in."""
    in_price_card: bool = False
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
    def key(self) -> tuple[str, tuple[Link, ...], str, str, str]:
        """What versions are lined up by. A text is only the same under the same names."""
        return self.text, self.links, self.heading, self.lead, self.group

    @property
    def is_listed(self) -> bool:
        return bool(self.cells) or self.block.kind == "item"

    @property
    def is_step(self) -> bool:
        """Whether its place in the order is a part of what it says."""
        return self.block.kind == "code" or self.block.marker[:1].isdigit()


def passages_of(blocks: Sequence[Block]) -> list[Passage]:
    passages: list[Passage] = []
    columns: dict[tuple[int, int], str] = {}
    start = 0
    for row, group in groupby(blocks, lambda b: b.cell and (b.cell.table, b.cell.row)):
        parts = list(group)
        if row and len(parts) > 1 and sum(len(part.text) for part in parts) <= MAX_ROW:
            passages.append(_row_of(parts, start, columns))
        else:
            name = parts[0].text if len(parts[0].text) <= MAX_NAME and not parts[0].aside else ""
            for number, block in enumerate(parts, start):
                links = _links_in([block])
                is_bare = block.linked or any(words == block.text for words, _ in links)
                lead = name if block.cell != parts[0].cell else ""
                passages.append(Passage(block.text, block, number, links, is_bare, lead=lead))
        start += len(parts)
    return passages


def _row_of(parts: Sequence[Block], number: int, columns: dict[tuple[int, int], str]) -> Passage:
    """`columns` has the headings so far, by table and column."""
    cells: list[tuple[str, str]] = []
    texts = []
    for cell, blocks in groupby(parts, lambda block: block.cell):
        assert cell
        text = " ".join(block.text for block in blocks)
        if cell.is_header and not cell.row:
            columns[cell.table, cell.column] = text
        column = columns.get((cell.table, cell.column), "") if cell.row else ""
        # After an empty cell, only its heading tells which column a tick is in.
        texts.append(f"{column}: {text}" if column and cells and cell.column > len(cells) else text)
        cells.append((column, text))
    text, is_bare = BETWEEN_CELLS.join(texts), all(p.linked for p in parts)
    return Passage(text, parts[0], number, _links_in(parts), is_bare, tuple(cells))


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
    if passage.cells or passage.is_bare or passage.block.level or is_short:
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

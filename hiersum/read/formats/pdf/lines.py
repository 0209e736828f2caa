"""From words to lines. Distances are in ems: multiples of the size of the type."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from hiersum.read.formats.pdf.words import Font, Word

MAX_SPACE = 0.9
"""A wider gap may be a gutter, so it ends a line for now. Higher, and narrow gutters are missed."""
MAX_RISE = 0.6
"""How far a word may stand off its line. Lower, and a superscript starts a line of its own."""
MIN_CELL_GAP = 2
"""Several gaps this wide make a table's row. Lower, and a loosely justified line is one."""
WIDE = 15
"""A line this wide is most likely prose. Lower, and the entries of a list run together."""
BOLD_SHARE = 0.9
"""Of a line's letters. Lower, and a line with a bold phrase in it passes for a heading."""


class Line(Struct, gc=False):
    text: str
    page: int
    left: float
    right: float
    y: float
    font: Font
    first_width: float
    """Of its first word."""
    links: list[tuple[str, str]]
    """Each with its words."""
    is_table_row: bool = False

    @property
    def is_wide(self) -> bool:
        return self.right - self.left >= WIDE * self.font.size

    def is_beside(self, other: "Line") -> bool:
        return abs(self.y - other.y) <= MAX_RISE * max(self.font.size, other.font.size)


def lines_of(words: Iterable[Word], page: int) -> list[Line]:
    """In the order in which they are drawn."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and _adjoins(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [line for run in runs if (line := _line_of(run, page)).text]


def _adjoins(last: Word, word: Word) -> bool:
    size = max(last.font.size, word.font.size)
    gap = max(word.left - last.right, last.left - word.right)
    return abs(word.y - last.y) <= MAX_RISE * size and gap <= MAX_SPACE * size


def _line_of(words: Sequence[Word], page: int) -> Line:
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.font.size] += len(word.text)
    # Code within a sentence is often set smaller, and must not decide the line's size.
    prose = [word for word in words if not word.font.fixed_width]
    typical = max(prose or words, key=lambda word: sizes[word.font.size])
    bold = sum(len(word.text) for word in prose if word.font.bold)
    is_bold = bold > BOLD_SHARE * sum(len(word.text) for word in prose)
    links = groupby(words, key=lambda word: word.link)
    return Line(
        text=" ".join(word.text for word in words),
        page=page,
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        y=typical.y,
        font=Font(typical.font.size, is_bold, not prose),
        first_width=words[0].right - words[0].left,
        links=[(link, " ".join(word.text for word in run)) for link, run in links if link],
    )


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Each run of lines that share a baseline."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and rows[-1][-1].is_beside(line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def joined(row: Sequence[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    gaps = [a for a, b in pairwise(row) if b.left - a.right > MIN_CELL_GAP * a.font.size]
    longest = max(row, key=lambda line: (not line.font.fixed_width, len(line.text)))
    return Line(
        text=" ".join(line.text for line in row),
        page=longest.page,
        left=min(line.left for line in row),
        right=max(line.right for line in row),
        y=longest.y,
        font=longest.font,
        first_width=row[0].first_width,
        links=[link for line in row for link in line.links],
        is_table_row=len(gaps) > 1 and not longest.font.fixed_width,
    )


def body_size(lines: Sequence[Line]) -> float:
    """The size in which most of the text is set, code aside."""
    sizes: Counter[float] = Counter()
    for line in [line for line in lines if not line.font.fixed_width] or lines:
        sizes[line.font.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)

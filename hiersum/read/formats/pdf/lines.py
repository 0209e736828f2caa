"""From words to lines. Distances are in ems: multiples of the size of the type."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from hiersum.language.figures import RAISED, lowered, raised, settled
from hiersum.read.formats.pdf.characters import TOUCHING, Font
from hiersum.read.formats.pdf.words import SMALLER, Word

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
MIN_RISE, MIN_DROP = 0.2, 0.08
"""Of a superscript and a subscript. Lower, and a scan's uneven words are raised."""
BEFORE_NOTE_MARK = re.compile(r"(?:[^\W\d]{4}|\D[.,;:”’])$")
NUMERATOR = re.compile(rf"(?:^|[\s\d(=+])[{RAISED[:10]}]+$")
"""After a letter it would be a power, above an index."""
NOTE_MARK = re.compile(r"\d{1,3}(?:[,–-]\d{1,3})*")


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
    first, links = next(_whole(words)), groupby(words, key=lambda word: word.link)
    return Line(
        text=_text_of(words),
        page=page,
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        y=typical.y,
        font=Font(typical.font.size, is_bold, not prose),
        first_width=first.right - first.left,
        links=[(link, _text_of(list(run))) for link, run in links if link],
    )


def _text_of(words: Sequence[Word]) -> str:
    """With raised and lowered figures kept apart from their neighbours."""
    if all(word.y == words[0].y and not word.is_attached for word in words):
        return " ".join(word.text for word in words)
    words = list(_whole(words))
    text, base, last_shift = "", max(words[:2], key=lambda word: word.font.size), 0
    for last, word in zip([None, *words], words, strict=False):
        shift = _shift(word, base)
        gap = (word.left - last.right) / base.font.size if last else 0
        is_stacked = last_shift > 0 > shift and gap < -TOUCHING
        opens_note = last is words[0] and last_shift and len(word.text) > 2
        touches = word.is_attached or ((shift or last_shift) and gap < TOUCHING)
        if is_stacked and word.text.isdecimal() and NUMERATOR.search(text):
            text += "/"
        elif last and (opens_note or not touches):
            text += " "
        if shift > 0 and NOTE_MARK.fullmatch(word.text) and BEFORE_NOTE_MARK.search(text[-4:]):
            text += f"[{word.text}]"
        else:
            text += (raised if shift > 0 else lowered)(word.text) if shift else word.text
        base, last_shift = base if shift else word, shift
    return settled(text)


def _whole(parts: Sequence[Word]) -> Iterator[Word]:
    """Some programs draw each letter by itself."""
    word = parts[0]
    for part in parts[1:]:
        is_level = abs(part.y - word.y) < MIN_DROP * word.font.size / 2
        if part.is_attached and is_level and part.font.size == word.font.size:
            word = replace(word, text=word.text + part.text, right=part.right)
        else:
            yield word
            word = part
    yield word


def _shift(word: Word, base: Word) -> int:
    """1 above the baseline, and -1 below it."""
    rise = (base.y - word.y) / base.font.size
    is_figure = word.is_attached and word.text.lstrip("-−").isdecimal()
    if not (word.font.size < SMALLER * base.font.size or is_figure):
        return 0
    return (rise > MIN_RISE) - (rise < -MIN_DROP)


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

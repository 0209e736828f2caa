"""From columns of lines to paragraphs. Distances are in ems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from hiersum.language.cues import cue_pattern
from hiersum.model.units import CJK
from hiersum.read.formats.pdf.lines import Line
from hiersum.read.formats.pdf.words import SMALLER

MAX_EXTRA_LEADING = 0.22
"""More space than this beyond the usual parts paragraphs. Lower, and a formula in a line does."""
USUAL_LEADING = 1.3
"""The step from line to line, for a size of type that has too few lines to learn it from."""
MAX_LEADING = 2.5
"""Double spacing is below this. Wider steps teach nothing of the usual one."""
MIN_INDENT = 0.6
"""Lower, and a quotation mark that hangs in the margin starts a paragraph."""
SLACK = 1.5
"""A line is short if the next word would fit with this much to spare."""
MAX_INSERTS = 12
"""How many footnotes and captions may stand between the two halves of a paragraph."""
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·►▶➢✓\ue000-\uf8ff]\s*|[-–*]\s+")
NUMBERED = re.compile(r"(?:\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,2}\))\s+")
LEADER = re.compile(r"(?<![. ])[ ]?(?:[.·…] ?){4,}+[\divxlc, –-]+$")
"""The dots and the page number that end an entry in a table of contents."""
CAPTION = re.compile(rf"{cue_pattern('documents.caption').pattern} [\d.]*\d[.:]")
SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’)\]]*(?:\s?\[\d+\])?$")


class Paragraph(Struct):
    lines: list[Line]
    level: int = 0
    """Of a heading."""

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class _Placed(NamedTuple):
    """A line in its column."""

    line: Line
    column: int
    indent: float
    room: float
    """What it leaves free at its end. Both are in points."""


def paragraphs_of(columns: Sequence[Sequence[Line]]) -> list[Paragraph]:
    leadings = _usual_leadings(columns)
    paragraphs: list[Paragraph] = []
    current = Paragraph([])
    ends: dict[int, _Placed] = {}

    def takes(paragraph: Paragraph, placed: _Placed) -> bool:
        end, line = ends[id(paragraph)], placed.line
        step, indent = (line.y - end.line.y) / line.font.size, placed.indent - end.indent
        if line.page == end.line.page and step > 0 and line.left < end.line.right:
            if step > leadings.get(line.font.size, USUAL_LEADING) + MAX_EXTRA_LEADING:
                return False
            indent = line.left - end.line.left
        elif end.column == placed.column and not line.text[0].islower():
            return False
        return _continues(paragraph, line, indent / line.font.size, end.room)

    for number, lines in enumerate(columns):
        for placed in _placed_in(number, lines):
            if not (paragraphs and takes(current, placed)):
                broken = _before_inserts(paragraphs, placed.line)
                if broken and ends[id(broken)].column != number and takes(broken, placed):
                    current = broken
                else:
                    paragraphs.append(current := Paragraph([]))
            current.lines.append(placed.line)
            ends[id(current)] = placed
    return paragraphs


def _placed_in(column: int, lines: Sequence[Line]) -> Iterator[_Placed]:
    left = min(line.left for line in lines)
    right = sorted(line.right for line in lines)[len(lines) * 9 // 10]  # A tenth may overhang.
    for number, line in enumerate(lines):
        # Text that is narrower than its column, as a quotation is, shows its edge if justified.
        level = sum(abs(a.right - line.right) < 0.3 for a in lines[max(number - 2, 0) : number + 3])
        is_full = level > 2 and line.is_wide and not line.font.fixed_width
        yield _Placed(line, column, line.left - left, 0 if is_full else right - line.right)


def _continues(paragraph: Paragraph, line: Line, indent: float, room: float) -> bool:
    """`indent` is from the last line's start, in ems; `room` is what that line left, in points."""
    last = paragraph.lines[-1]
    if all(each.font.fixed_width for each in (paragraph.first, last, line)):
        return not (BULLET.match(line.text) and line.text[0] not in "-*")
    if last.is_table_row or line.is_table_row:
        return False
    word = line.font.size if CJK.match(line.text) else line.first_width
    short = room > word + SLACK * last.font.size
    ended = bool(SENTENCE_END.search(last.text[-12:]))
    runs_on = not ended and line.text[0].islower()
    if line.font.fixed_width != last.font.fixed_width:
        return not short and not (line.font.fixed_width and ended and indent > MIN_INDENT)
    if not _same_size(last, line) or LEADER.search(last.text):
        return False
    if BULLET.match(line.text) and (ended or short or line.text[0] not in "-–"):
        return False
    if NUMBERED.match(line.text) and (ended or short or NUMBERED.match(paragraph.first.text)):
        return False
    if last.font.bold != line.font.bold:
        return not short and (runs_on or (len(paragraph.lines) > 1 and not ended))
    if runs_on:
        return not short or (last.is_wide and indent > -MIN_INDENT) or last.text.endswith("-")
    if short:
        return False
    if len(paragraph.lines) == 1:  # A first line may be indented, or may hang.
        hangs = BULLET.match(last.text) or NUMBERED.match(last.text)
        return not ended or indent < MIN_INDENT or bool(hangs)
    return abs(indent) < MIN_INDENT or not ended


def _before_inserts(paragraphs: Sequence[Paragraph], line: Line) -> Paragraph | None:
    """The last paragraph of the text, if only footnotes and captions have come since."""
    for paragraph in reversed(paragraphs[-MAX_INSERTS:]):
        first = paragraph.first
        if first.font.size > SMALLER * line.font.size and not CAPTION.match(first.text):
            return paragraph
    return None


def _same_size(one: Line, other: Line) -> bool:
    return min(one.font.size, other.font.size) > SMALLER * max(one.font.size, other.font.size)


def _usual_leadings(columns: Sequence[Sequence[Line]]) -> dict[float, float]:
    """For each size of type, the most frequent step from a line to the next within a sentence."""
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for lines in columns:
        for last, line in pairwise(lines):
            step = round((line.y - last.y) / line.font.size, 2)
            alike = last.font == line.font and not SENTENCE_END.search(last.text[-12:])
            if alike and 0.8 < step < MAX_LEADING and (last.is_wide or line.text[0].islower()):
                steps[line.font.size][step] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}

"""Which paragraphs are headings: those that bookmarks name, and those that their type sets off."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import replace

from hiersum.read.formats.document import MAX_HEADING
from hiersum.read.formats.pdf.characters import Font
from hiersum.read.formats.pdf.lines import Line
from hiersum.read.formats.pdf.paragraphs import BULLET, CAPTION, LEADER, Paragraph
from hiersum.read.formats.pdf.words import SMALLER

LARGER = 1.14
"""Type this much larger than the text is a heading's. Lower, and a lead paragraph is one."""
MAX_PREFIX = 16
"""How many more letters a heading may have than its bookmark, as in "Appendix B"."""
MAX_HEADING_LEADING = 1.5
"""Between the lines of one heading, in ems. Higher, and two headings become one."""
LOWEST = 6  # As in HTML.
LABEL = re.compile(r"(?:[^\W\d]+ )?(?:\d{1,2}|[IVX]+|[A-Z])\.?|第.{1,4}[章部]")
"""What may stand on a line of its own above a chapter's heading: "Chapter 2"."""
SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)\.? ")


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def with_headings(
    paragraphs: Sequence[Paragraph], bookmarks: Sequence[Bookmark], size: float
) -> list[Paragraph]:
    """With their levels. Headings that have no bookmark rank below all that have one."""
    pages: defaultdict[int, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        page = pages[paragraph.first.page]
        if not (page and _is_heading(paragraph, size) and _joins(page[-1], paragraph, size)):
            page.append(paragraph)
    # A scanner's bookmarks are "Page 1", "Page 2" and so on.
    are_alike = len({re.sub(r"\d+", "", mark.title) for mark in bookmarks}) == 1
    if are_alike and not any(_named(mark, pages[mark.page]) for mark in bookmarks):
        bookmarks = []
    for mark in bookmarks:
        _place(mark, pages[mark.page], size)
    paragraphs = [paragraph for number in sorted(pages) for paragraph in pages[number]]
    unmarked = [
        each
        for each, following in pairwise(paragraphs)
        if not each.level and _is_heading(each, size) and _is_above(each.lines[-1], following.first)
    ]
    _set_levels(unmarked, above=max((mark.level for mark in bookmarks), default=0))
    return paragraphs


def _set_levels(headings: Sequence[Paragraph], above: int) -> None:
    """By rank. An author or a date on the cover has a size of its own, and uses up no level."""
    ranks = {_rank(heading) for heading in headings}
    inner = {_rank(heading) for heading in headings if heading.first.page > 1} or ranks
    kept = sorted(inner | set(sorted(ranks)[:1]))
    levels = {each: level for level, each in enumerate(kept, above + 1)}
    for heading in headings:
        heading.level = min(levels.get(_rank(heading), LOWEST), LOWEST)


def _is_heading(paragraph: Paragraph, size: float) -> bool:
    text, last = paragraph.text, paragraph.lines[-1]
    if len(text) > MAX_HEADING or LEADER.search(text) or BULLET.match(text) or CAPTION.match(text):
        return False
    # A row of a table, or of the contents, has gaps wider than its letters.
    is_spread = last.is_table_row or last.right - last.left > (len(text) + 2) * last.font.size
    is_bold = last.font.bold and last.font.size > SMALLER * size and text[-1] not in ".,;"
    stands_out = is_bold or last.font.size >= LARGER * size
    return stands_out and not is_spread and sum(map(str.isalpha, text)) > 1


def _is_above(line: Line, other: Line) -> bool:
    """A heading has its text below it, where the head of a table's column has another beside it."""
    return (line.page, line.y) < (other.page, other.y)


def _joins(before: Paragraph, heading: Paragraph, size: float) -> bool:
    """Add a heading to what is before it, if that is its label, or its first line."""
    last, line = before.lines[-1], heading.first
    if line.font.size < LARGER * size or not (last.font.bold or last.font.size >= LARGER * size):
        return False
    fits = last.font.size < LARGER * line.font.size or before.text.isdigit()
    if fits and LABEL.fullmatch(before.text):
        last.text = last.text.rstrip(".") + "."
    elif last.font != line.font or not 0 < line.y - last.y < MAX_HEADING_LEADING * line.font.size:
        return False
    before.lines += heading.lines
    return True


def _rank(heading: Paragraph) -> tuple[int, int]:
    """Larger type comes first and, in one size, "2" before "2.1"."""
    number = SECTION_NUMBER.match(heading.text)
    return -round(heading.lines[-1].font.size), number[1].count(".") if number else 0


def _place(mark: Bookmark, page: list[Paragraph], size: float) -> None:
    """Make a heading of the paragraph that a bookmark names, or else of the bookmark's title."""
    if paragraph := _named(mark, page):
        paragraph.level = mark.level
        if paragraph.text.isupper() and _letters(paragraph.text) == _letters(mark.title):
            paragraph.lines = [replace(paragraph.first, text=mark.title)]  # Not in capitals.
        above = page[: page.index(paragraph)]
        if all(not each.level and " " not in each.text and each.text.isupper() for each in above):
            page[: len(above) + 1] = [paragraph, *above]  # "CHAPTER" and "ONE" are this chapter's.
    elif mark.level == 1 and _letters(mark.title):
        line = Line(mark.title, mark.page, 0, 0, 0, Font(size, True, False), 0, [])
        page.insert(0, Paragraph([line], mark.level))


def _named(mark: Bookmark, page: Sequence[Paragraph]) -> Paragraph | None:
    title = _letters(mark.title)

    def is_named(paragraph: Paragraph) -> bool:
        shorter, longer = sorted((title, _letters(paragraph.text[: 2 * MAX_HEADING])), key=len)
        return (
            (len(shorter) > 2 or shorter == longer != "")
            and longer.endswith(shorter)
            and len(longer) <= len(shorter) + MAX_PREFIX
        )

    found = [paragraph for paragraph in page if not paragraph.level and is_named(paragraph)]
    return max(found, key=lambda paragraph: paragraph.lines[-1].font[:2], default=None)


def _letters(text: str) -> str:
    bare = normalize("NFKD", text).casefold()
    return "".join(filter(str.isalpha, bare)) or "".join(filter(str.isdigit, bare))

"""Which paragraphs are headings: those that bookmarks name, and those that their type sets off."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from hiersum.text.readers.pdf.lines import Line
from hiersum.text.readers.pdf.paragraphs import BULLET, CAPTION, LEADER, Paragraph
from hiersum.text.readers.pdf.words import SMALLER, Font

LARGER = 1.14
"""Type this much larger than the text is a heading's. Lower, and a lead paragraph is one."""
MAX_HEADING = 160
"""In characters. Higher, and a pull quote is a heading."""
MAX_PREFIX = 16
"""How many more letters a heading may have than its bookmark, as in "Appendix B"."""
LABEL = re.compile(r"(?:[^\W\d]+ )?(?:\d{1,2}|[IVX]+|[A-Z]|ONE|TWO)\.?|第.{1,4}[章部]")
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
        if page and is_heading(paragraph, size) and is_start_of(page[-1], paragraph, size):
            page[-1].lines += paragraph.lines
        else:
            page.append(paragraph)
    # A scanner's bookmarks are "Page 1", "Page 2" and so on.
    if len({re.sub(r"\d+", "", mark.title) for mark in bookmarks}) == 1 and not any(
        named(mark, pages[mark.page]) for mark in bookmarks
    ):
        bookmarks = []
    for mark in bookmarks:
        place(mark, pages[mark.page], size)
    paragraphs = [paragraph for number in sorted(pages) for paragraph in pages[number]]
    rest = [each for each in paragraphs if not each.level and is_heading(each, size)]
    ranks = sorted(set(map(rank, rest)))
    above = max((mark.level for mark in bookmarks), default=0)
    # A title, an author and a date each have a size of their own, and must not use up the levels.
    first_page = paragraphs[0].first.page if paragraphs else 0
    common = sorted({rank(each) for each in rest if each.first.page > first_page}) or ranks
    for heading in rest:
        higher = sum(other < rank(heading) for other in common)
        is_title = rank(heading) == ranks[0] != common[0]
        lone = rank(heading) not in common and not is_title
        heading.level = (
            6 if lone else min(above + higher + 1 + (ranks[0] != common[0]) - is_title, 6)
        )
    return paragraphs


def is_heading(paragraph: Paragraph, size: float) -> bool:
    text, font = paragraph.text, paragraph.lines[-1].font
    if len(text) > MAX_HEADING or LEADER.search(text) or BULLET.match(text) or CAPTION.match(text):
        return False
    stands_out = font.bold and font.size > SMALLER * size and not text.endswith((".", ",", ";"))
    return (stands_out or font.size >= LARGER * size) and sum(map(str.isalpha, text)) > 1


def is_start_of(before: Paragraph, heading: Paragraph, size: float) -> bool:
    """Whether it is the heading's label, or its first line where the heading is centred."""
    last, line = before.lines[-1], heading.first
    if line.font.size < LARGER * size:
        return False
    if last.font == line.font and 0 < line.y - last.y < 1.5 * line.font.size:
        return True
    is_set_off = last.font.size >= LARGER * size or last.font.bold
    return (
        is_set_off
        and last.font != line.font
        and bool(LABEL.fullmatch(before.text))
        and (last.font.size <= line.font.size or before.text.isdigit())
    )


def rank(heading: Paragraph) -> tuple[int, int]:
    """Larger type comes first and, in one size, "2" before "2.1"."""
    number = SECTION_NUMBER.match(heading.text)
    return -round(heading.lines[-1].font.size), number[1].count(".") if number else 0


def place(mark: Bookmark, page: list[Paragraph], size: float) -> None:
    """Make a heading of the paragraph that a bookmark names, or else of the bookmark's title."""
    if paragraph := named(mark, page):
        paragraph.level = mark.level
    elif mark.level == 1 and letters(mark.title):
        line = Line(mark.title, mark.page, 0, 0, 0, Font(size, True, False), 0, [])
        page.insert(0, Paragraph([line], mark.level))


def named(mark: Bookmark, page: Sequence[Paragraph]) -> Paragraph | None:
    title = letters(mark.title)

    def is_named(paragraph: Paragraph) -> bool:
        shorter, longer = sorted((title, letters(paragraph.text[: 2 * MAX_HEADING])), key=len)
        return (
            bool(shorter) and longer.endswith(shorter) and len(longer) <= len(shorter) + MAX_PREFIX
        )

    found = [paragraph for paragraph in page if not paragraph.level and is_named(paragraph)]
    return max(found, key=lambda paragraph: paragraph.lines[-1].font[:2], default=None)


def letters(text: str) -> str:
    bare = normalize("NFKD", text).casefold()
    return "".join(filter(str.isalpha, bare)) or "".join(filter(str.isdigit, bare))

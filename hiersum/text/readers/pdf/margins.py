"""Running heads, running feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hiersum.text.readers.pdf.lines import Line, joined, rows_of

MAX_ROWS = 3
"""At each end of a page. Higher, and a form's repeated labels are lost."""
MIN_GAP = 1.7
"""Between the baselines of a margin and the text, in ems. Lower, and any first line counts."""
MAX_GROWTH = 1.25
"""Type that is larger than the text by more is a heading, unless most pages have it."""
MIN_REPEATS, MAX_PAGES_APART = 3, 2
"""Left and right pages may differ. What comes back more rarely is a chapter's opening."""
ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
NUMBER = re.compile(rf"\d+|\b{ROMAN}\b")
PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:(?:page|seite|página|p\.) )?#(?: ?(?:/|\w+) ?#)?[-–—\]) ]*")


def without_margins(pages: Sequence[list[Line]], size: float) -> list[list[Line]]:
    """A row at a page's edge goes if it comes back, or stands where most rows do come back."""
    rows = [(row, *pattern(joined(row))) for page in pages for row in edge_rows(page)]
    seen = defaultdict(list)
    for row, height, text in rows:
        seen[height, text].append(row[0].page)

    def is_running(row: list[Line], height: int, text: str) -> bool:
        numbers = seen[height, text]
        if row[0].font.size > MAX_GROWTH * size:
            return len(numbers) >= max(MIN_REPEATS, len(pages) - 1) and "#" not in text
        return (height, text) in repeated or bool(PAGE_NUMBER.fullmatch(text))

    least = max(2, min(MIN_REPEATS, len(pages) - 1))
    repeated = {
        key
        for key, numbers in seen.items()
        if sum(after - before <= MAX_PAGES_APART for before, after in pairwise(numbers))
        >= least - 1
    }
    running = Counter(height for row, height, text in rows if is_running(row, height, text))
    filled = Counter(round(line.y) for page in pages for line in map(joined, rows_of(page)))
    margins = {height for height, count in running.items() if count > max(2, filled[height] / 2)}
    dropped = {
        id(line)
        for row, height, text in rows
        if is_running(row, height, text)
        or (height in margins and row[0].font.size <= MAX_GROWTH * size)
        for line in row
    }
    return [[line for line in page if id(line) not in dropped] for page in pages]


def edge_rows(page: Sequence[Line]) -> Iterator[list[Line]]:
    """The first and the last few rows that a gap sets off from the rest."""
    rows = rows_of(sorted(page, key=lambda line: line.y))
    half = len(rows) // 2
    for inwards, most in ((rows, half), (rows[::-1], len(rows) - half)):
        gaps = [
            count
            for count, (outer, inner) in enumerate(pairwise(inwards[: min(MAX_ROWS, most) + 1]), 1)
            if abs(outer[0].y - inner[0].y) >= MIN_GAP * outer[0].font.size
        ]
        yield from inwards[: max(gaps, default=len(rows) == 1 and most)]


def pattern(line: Line) -> tuple[int, str]:
    """Its height, and its text with # for each number."""
    return round(line.y), NUMBER.sub("#", line.text.lower())

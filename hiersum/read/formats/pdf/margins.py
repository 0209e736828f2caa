"""Running heads, running feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hiersum.language.cues import cue_pattern
from hiersum.read.formats.pdf.lines import Line, joined, rows_of

MAX_ROWS = 3
"""At each end of a page. Higher, and a form's repeated labels are lost."""
MIN_GAP = 1.7
"""Between the baselines of a margin and the text, in ems. Lower, and any first line counts."""
MAX_GROWTH = 1.1
"""In larger type than the text's, numbers count. Higher, and "Chapter 2" repeats "Chapter 1"."""
MIN_REPEATS, MAX_PAGES_APART = 3, 2
"""Left and right pages may differ. What comes back more rarely is a chapter's opening."""
ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
NUMBER = re.compile(rf"\d+|\b{ROMAN}\b")
PAGE = cue_pattern("documents.page").pattern
PAGE_NUMBER = re.compile(rf"[-–—\[( ]*(?:{PAGE} )?#(?: ?(?:/|\w+) ?#)?[-–—\]) ]*")


def without_margins(pages: Sequence[list[Line]], size: float) -> list[list[Line]]:
    """A row at a page's edge goes if it comes back, or stands where most rows do come back."""
    alike: defaultdict[tuple[int, str], list[list[Line]]] = defaultdict(list)
    for row in (row for page in pages for row in _edge_rows(page)):
        line = joined(row)
        text = line.text if _is_large(row, size) else NUMBER.sub("#", line.text.lower())
        alike[round(line.y), text].append(row)
    running = [
        row
        for (_, text), rows in alike.items()
        if _is_page_number(text, rows, len(pages)) or _comes_back(rows, len(pages))
        for row in rows[_is_large(rows[0], size) :]  # In large type, the first is a heading.
    ]
    heights = Counter(round(joined(row).y) for row in running)
    filled = Counter(round(joined(row).y) for page in pages for row in rows_of(page))
    running += [
        row
        for (height, _), rows in alike.items()
        if heights[height] >= max(MIN_REPEATS, filled[height] / 2)
        for row in rows
        if not _is_large(row, size)
    ]
    dropped = {id(line) for row in running for line in row}
    kept = [[line for line in page if id(line) not in dropped] for page in pages]
    return kept if any(kept) else list(pages)


def _is_page_number(text: str, rows: Sequence[list[Line]], pages: int) -> bool:
    """One alone that is higher than any page's is a figure of the text, such as a table's last."""
    first = joined(rows[0]).text
    is_figure = len(rows) == 1 and first.isdecimal() and int(first[:9]) > pages
    return bool(PAGE_NUMBER.fullmatch(text)) and not is_figure


def _is_large(row: Sequence[Line], size: float) -> bool:
    return max(line.font.size for line in row) > MAX_GROWTH * size


def _comes_back(rows: Sequence[list[Line]], pages: int) -> bool:
    """In a document of two or three pages, twice is enough."""
    returns = sum(b[0].page - a[0].page <= MAX_PAGES_APART for a, b in pairwise(rows))
    return returns + 1 >= (MIN_REPEATS if pages > MIN_REPEATS else 2)


def _edge_rows(page: Sequence[Line]) -> Iterator[list[Line]]:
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

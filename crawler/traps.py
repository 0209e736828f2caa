"""Telling an endless series from a long one.

Depth cannot tell them apart. But a calendar, a visitor id or a growing path soon says nothing new.
"""

import re
from collections import Counter
from collections.abc import Iterable

from hiersum.model.frontier import Page

MAX_COPIES = 3
"""Links are followed from this many pages with the same text,"""
MAX_STREAK = 24
"""through this many pages in a row that are new only in their numbers and dates,"""
MAX_REPEATS = 50
"""and from such pages until this many have been met at URLs of the link's shape."""
MAX_REPEATED_SEGMENTS = 5
MAX_URL_LENGTH = 8000


class Traps:
    """Pages are learnt a batch at a time, so that the order of their answers does not matter."""

    def __init__(self) -> None:
        self.texts: Counter[str | None] = Counter()
        self.patterns: set[str] = set()
        self.repeats: Counter[str] = Counter()

    def learn(self, pages: Iterable[Page]) -> None:
        for page in sorted(pages, key=lambda page: (page.depth, page.url)):
            if page.pattern:
                self.texts[page.text] += 1
                self.repeats[shape(page.url)] += page.pattern in self.patterns
                self.patterns.add(page.pattern)

    def streak_after(self, page: Page) -> int:
        return page.streak + 1 if page.pattern in self.patterns else 0

    def is_trap(self, link: str, page: Page) -> bool:
        if len(link) > MAX_URL_LENGTH or keeps_growing(link):
            return True
        streak = self.streak_after(page)
        return streak > 0 and (
            streak > MAX_STREAK
            or (page.text is not None and self.texts[page.text] >= MAX_COPIES)
            or self.repeats[shape(link)] >= MAX_REPEATS
        )


def shape(url: str) -> str:
    """A URL without its parameters' values, nor the parts of its path that have digits."""
    path, _, query = url.partition("?")
    scheme, _, host, *segments = path.split("/")
    fixed = ("" if any(map(str.isdigit, segment)) else segment for segment in segments)
    names = sorted({pair.partition("=")[0].strip("0123456789-") for pair in query.split("&")})
    return "/".join((scheme, host, *fixed)) + "?" + "&".join(names)


def keeps_growing(url: str) -> bool:
    segments = [part for part in re.split("[/?&]", url) if part and not part.isdecimal()]
    return len(segments) - len(set(segments)) > MAX_REPEATED_SEGMENTS

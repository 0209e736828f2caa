"""Telling an endless series from a long one.

Depth cannot tell them apart. But a calendar, a visitor id or a growing path soon says nothing new.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from hiersum.model.frontier import Resource
from hiersum.urls import MAX_URL_LENGTH

# Lower limits lose real pages that lie behind a dull stretch. Higher ones only waste requests.
MAX_COPIES = 3
"""Links are followed from this many pages with the same text,"""
MAX_STREAK = 24
"""through this many pages in a row that are new only in their numbers and dates,"""
MAX_REPEATS = 50
"""and from such pages until this many have been met at URLs of the link's shape."""
MAX_IDLE_QUERIES = 20
"""A path is asked for with this many values of the same parameters, if they change nothing."""
MAX_REPEATED_SEGMENTS = 5
"""A URL that repeats more of its parts has grown by itself. Real ones repeat two or three."""


class Traps:
    """Pages are learnt a batch at a time, so that the order of their answers does not matter."""

    def __init__(self) -> None:
        self.texts: Counter[str | None] = Counter()
        self.patterns: set[str] = set()
        self.repeats: Counter[str] = Counter()
        self.answers: dict[str, Counter[str | None]] = defaultdict(Counter)

    def learn(self, pages: Iterable[Resource]) -> None:
        for page in sorted(pages, key=lambda page: (page.depth, page.url)):
            if page.pattern:
                self.texts[page.text_hash] += 1
                self.repeats[_shape(page.url)] += page.pattern in self.patterns
                self.patterns.add(page.pattern)
                if "?" in page.url:
                    self.answers[_without_values(page.url)][page.text_hash] += 1

    def is_exhausted(self, url: str) -> bool:
        answers = self.answers.get(_without_values(url)) if "?" in url else None
        return answers is not None and len(answers) == 1 and answers.total() >= MAX_IDLE_QUERIES

    def streak_after(self, page: Resource) -> int:
        return page.streak + 1 if page.pattern in self.patterns else 0

    def is_trap(self, link: str, page: Resource) -> bool:
        if len(link) > MAX_URL_LENGTH or _repeated_segments(link) > MAX_REPEATED_SEGMENTS:
            return True
        streak = self.streak_after(page)
        return streak > 0 and (
            streak > MAX_STREAK
            or _repeated_segments(link) > _repeated_segments(page.url) > 0
            or (page.text_hash is not None and self.texts[page.text_hash] >= MAX_COPIES)
            or self.repeats[_shape(link)] >= MAX_REPEATS
        )


def _without_values(url: str) -> str:
    path, _, query = url.partition("?")
    names = {pair.partition("=")[0] for pair in query.split("&") if "=" in pair}
    return f"{path}?{'&'.join(sorted(names))}"


def _shape(url: str) -> str:
    """A URL without its parameters' values, nor the parts of its path that have digits."""
    scheme, _, host, *parts = re.split("[/?]", _without_values(url))
    return "/".join([scheme, host, *("" if re.search(r"\d", part) else part for part in parts)])


def _repeated_segments(url: str) -> int:
    segments = [part for part in re.split("[/?&]", url) if part and not part.isdecimal()]
    return len(segments) - len(set(segments))

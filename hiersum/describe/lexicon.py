"""How much each page stresses each of its terms, worked out only for the pages that are read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from hiersum.model.content import Content
from hiersum.model.units import Highlights
from hiersum.vectors import Floats, Indices

MAX_TERMS, PAIRS_WITHIN = 1500, 250
"""So many of a page's terms are read, and so many of them in pairs. Later ones seldom tell its
subject, and cost as much."""
TYPICAL_TERMS = 200
"""A longer page's counts are damped. Higher, and a long page seems to be about everything."""
OPENING_TERMS, OPENING_COUNT, TITLE_COUNT = 40, 3, 30
"""A term of the opening or the title counts so many times. Lower, and a page's jargon passes for
its subject; higher, and only titles matter."""
HALF_PROMINENT = 3
"""The count that gives a prominence of one half. Lower, and one passing mention is enough."""
MAX_HELD = 2000
"""Entries that are kept for the topics below. More take memory; fewer are made again."""


class Entry(NamedTuple):
    page: Content
    highlights: Highlights
    features: Indices
    """Its terms and its pairs of terms in a row, by number."""
    prominence: Floats
    """Of each feature, from nearly 0 to nearly 1 (in the title)."""


class Lexicon:
    def __init__(self, pages: Mapping[str, Content]) -> None:
        self.pages = pages
        self.numbers: dict[str, int] = defaultdict(count(1).__next__)
        self.entry = lru_cache(MAX_HELD)(self.read)

    def read(self, url: str) -> Entry:
        page = self.pages[url]
        body, title = self.terms(page.first_terms(MAX_TERMS)), self.terms(page.title_terms.split())
        parts = [body, _pairs(body[:PAIRS_WITHIN]), title, _pairs(title)]
        counts = [np.ones(len(part)) for part in parts]
        counts[0][:OPENING_TERMS] = counts[1][:OPENING_TERMS] = OPENING_COUNT
        counts[2][:] = counts[3][:] = TITLE_COUNT
        features, places = np.unique(np.concatenate(parts), return_inverse=True)
        damping = (TYPICAL_TERMS / max(len(body), TYPICAL_TERMS)) ** 0.5
        damped = np.bincount(places, np.concatenate(counts)) * damping
        return Entry(page, page.highlights, features, damped / (damped + HALF_PROMINENT))

    def terms(self, terms: Iterable[str]) -> Indices:
        return np.fromiter(map(self.numbers.__getitem__, terms), np.int64)

    def sequence(self, terms: Sequence[str]) -> list[int]:
        """The features that a page has if it has these terms in a row."""
        numbers = [self.numbers[term] for term in terms]
        return [first << 32 | second for first, second in pairwise(numbers)] or numbers


def _pairs(numbers: Indices) -> Indices:
    """A number for each two terms in a row, which no term and no other pair has."""
    return numbers[:-1] << 32 | numbers[1:]

"""What a set of pages is about, set against the pages around it."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from statistics import mode

import numpy as np

from hiersum.model.content import Content
from hiersum.summary.phrasebook import Phrasebook
from hiersum.vectors import Floats, Sparse, count_matrix, with_data

Feature = str | tuple[str, str]
"""A term, or two terms in a row."""
TYPICAL_TERMS = 200
LEAD_TERMS, PAIRS_WITHIN = 40, 500
HALF_PROMINENT = 3
TITLE_COUNT = 30


class Lexicon:
    """For each page and feature, a prominence from 0 (absent) to nearly 1 (in the title)."""

    def __init__(self, pages: Sequence[Content]) -> None:
        self.phrasebook = Phrasebook(pages)
        pairs = set(chain.from_iterable(map(pairwise, self.phrasebook.uses)))
        counts, self.features = count_matrix(stressed(page, pairs) for page in pages)
        lengths = np.array([page.terms.count(" ") for page in pages])
        damping = np.sqrt(TYPICAL_TERMS / lengths.clip(min=TYPICAL_TERMS))
        damped = counts.data * np.repeat(damping, np.diff(counts.indptr))
        self.prominence: Sparse = with_data(counts, damped / (damped + HALF_PROMINENT))
        self.totals: Floats = self.prominence.sum(axis=0)
        self.column = {feature: number for number, feature in enumerate(self.features)}
        self.row = {page.url: number for number, page in enumerate(pages)}

    def profile(self, pages: Sequence[Content], around: "Profile | None") -> "Profile":
        rows = self.prominence[[self.row[page.url] for page in pages]]
        return Profile(self, pages, rows, rows.sum(axis=0), around.sums if around else self.totals)


def stressed(page: Content, pairs: Set[tuple[str, str]]) -> list[Feature]:
    """A page's features, with those of its opening and its title repeated."""
    body = page.terms.split()
    features: list[Feature] = []
    for terms in (body, 2 * body[:LEAD_TERMS], TITLE_COUNT * page.title_terms.split()):
        features += terms
        features += filter(pairs.__contains__, pairwise(terms[:PAIRS_WITHIN]))
    return features


@dataclass(frozen=True)
class Profile:
    lexicon: Lexicon
    pages: Sequence[Content]
    rows: Sparse
    sums: Floats
    sums_around: Floats

    @cached_property
    def language(self) -> str:
        """That of most of the titles, which names are made from."""
        return mode(page.title_language for page in self.pages)

    def columns(self, features: Iterable[Feature]) -> list[int]:
        column = self.lexicon.column
        return [column[feature] for feature in dict.fromkeys(features) if feature in column]

    def distinctness(self, columns: Sequence[int]) -> Floats:
        """How much of each feature's use, in the site and in the parent topic, falls here."""
        around = self.lexicon.totals[columns] * self.sums_around[columns]
        shares: Floats = self.sums[columns] / np.sqrt(around.clip(min=1e-9))
        return shares

    def weights(self, columns: Sequence[int]) -> Floats:
        """High for features that most of these pages stress, and few others do."""
        return self.sums[columns] / len(self.pages) * np.sqrt(self.distinctness(columns))

    def weightiest(self, count: int) -> list[Feature]:
        columns = np.flatnonzero(self.sums >= self.sums.max(initial=0) / 5).tolist()
        best = np.argsort(-self.weights(columns), kind="stable")[:count]
        return [self.lexicon.features[columns[number]] for number in best]

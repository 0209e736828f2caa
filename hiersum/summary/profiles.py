"""What a set of pages is about, set against the pages around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hiersum.model.content import Content
from hiersum.vectors import Floats, Sparse, count_matrix, with_data

TYPICAL_TERMS = 200
LEAD_TERMS = 40
HALF_PROMINENT = 3
TITLE_COUNT = 30


class Lexicon:
    """For each page and term, a prominence from 0 (absent) to nearly 1 (in the title)."""

    def __init__(self, pages: Sequence[Content]) -> None:
        counts, terms = count_matrix(map(weighted_counts, pages))
        lengths = np.array([page.terms.count(" ") for page in pages])
        damping = np.sqrt(TYPICAL_TERMS / lengths.clip(min=TYPICAL_TERMS))
        damped = counts.data * np.repeat(damping, np.diff(counts.indptr))
        self.prominence: Sparse = with_data(counts, damped / (damped + HALF_PROMINENT))
        self.totals: Floats = self.prominence.sum(axis=0)
        self.column = {term: number for number, term in enumerate(terms)}
        self.row = {page.url: number for number, page in enumerate(pages)}

    def profile(self, pages: Sequence[Content], around: "Profile | None") -> "Profile":
        rows = self.prominence[[self.row[page.url] for page in pages]]
        return Profile(self, pages, rows, rows.sum(axis=0), around.sums if around else self.totals)


def weighted_counts(page: Content) -> Counter[str]:
    terms = page.terms.split()
    return Counter(terms + 2 * terms[:LEAD_TERMS] + TITLE_COUNT * page.title_terms.split())


@dataclass(frozen=True)
class Profile:
    lexicon: Lexicon
    pages: Sequence[Content]
    rows: Sparse
    sums: Floats
    sums_around: Floats

    def columns(self, terms: Sequence[str]) -> list[int]:
        column = self.lexicon.column
        return [column[term] for term in dict.fromkeys(terms) if term in column]

    def distinctness(self, columns: Sequence[int]) -> Floats:
        """How much of each term's use, in the site and in the parent topic, falls in these pages."""
        around = self.lexicon.totals[columns] * self.sums_around[columns]
        shares: Floats = self.sums[columns] / np.sqrt(around.clip(min=1e-9))
        return shares

    def weights(self, columns: Sequence[int]) -> Floats:
        """High for terms that most of these pages stress, and few others do."""
        return self.sums[columns] / len(self.pages) * np.sqrt(self.distinctness(columns))

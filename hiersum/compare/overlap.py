"""Which new pages carry an old page's own words, by their shingles (Broder, 1997)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from hiersum.compare.records import Page
from hiersum.language.terms import words
from hiersum.vectors import Indices, Sparse, document_frequency, scale_columns, unit_rows

SHINGLE_WORDS = 3
"""Fewer, and any two pages share stock phrases; more, and light edits leave nothing in common."""
MAX_PAGES = 20
"""A shingle on more pages of a site finds none of them. Higher, and a large site costs time."""
MIN_SHARE = 0.3
"""Of either page's text, for one to succeed the other. Lower, and a long quotation does."""
MIN_SHINGLES = 8
"""Fewer, and a page of one line is a part of whichever page has that line."""


class Overlap:
    """A passage passes from one page to one page. So a near-copy cannot claim its twin's successor,
    while the parts of a page that was split or merged each find theirs.
    """

    def __init__(self, old: Sequence[Page], new: Sequence[Page]) -> None:
        rows = _shingles([*old, *new])
        self.sides = rows[: len(old)], rows[len(old) :]
        self.pages = np.maximum(*map(document_frequency, self.sides))
        """For each shingle, how many pages of one site have it. It weighs the inverse."""
        self.unclaimed = [np.ones(side.nnz, bool) for side in self.sides]

    def pairs(self) -> Iterator[tuple[int, int]]:
        """The old and new pages that share much text, the most alike first."""
        weights = np.where(self.pages <= MAX_PAGES, self.pages**-0.5, 0)
        old, new = (unit_rows(scale_columns(side, weights)) for side in self.sides)
        cosines = (old @ new.T).tocoo()
        order = np.lexsort((cosines.col, cosines.row, -cosines.data.round(6)))
        order = order[cosines.data[order] >= MIN_SHARE / 4]
        return zip(cosines.row[order].tolist(), cosines.col[order].tolist(), strict=True)

    def claim(self, pair: tuple[int, int], is_settled: bool = False) -> int | None:
        """Give a pair the text that it shares and no other has claimed, if that is enough.

        It tells how many of those shingles no third page has, or None if it is not.
        """
        spans = [slice(*side.indptr[n : n + 2]) for side, n in zip(self.sides, pair, strict=True)]
        old, new = (side.indices[span] for side, span in zip(self.sides, spans, strict=True))
        old_free, new_free = (free[span] for free, span in zip(self.unclaimed, spans, strict=True))
        shared, in_old, in_new = np.intersect1d(old, new, assume_unique=True, return_indices=True)
        shared = shared[old_free[in_old] & new_free[in_new]]
        least = max(MIN_SHARE * min(self.weight(old), self.weight(new)), MIN_SHINGLES)
        if self.weight(shared) < least and not is_settled:
            return None
        old_free[in_old] = new_free[in_new] = False
        return int((self.pages[shared] == 1).sum())

    def weight(self, shingles: Indices) -> float:
        return float((1 / self.pages[shingles]).sum())


def _shingles(pages: Iterable[Page]) -> Sparse:
    """A row for each page. They run across blocks, which a new template may cut anew."""
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    rows = []
    for page in pages:
        text = " ".join([page.title, *page.texts]).casefold()
        hashes = row = np.array([numbers[word] for word in words(text)], np.uint64)
        for offset in range(1, SHINGLE_WORDS):
            hashes = hashes[:-1] << np.uint64(64 // SHINGLE_WORDS) ^ row[offset:]
        # A listing repeats the words of pages whose place it does not take.
        rows.append(np.unique(~hashes if page.is_listing else hashes))
    known, columns = np.unique(np.concatenate(rows), return_inverse=True)
    cells = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)])
    return csr_array(cells, shape=(len(rows), len(known)))

"""Choosing sentences one by one, without saying anything twice."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from hiersum.vectors import TIE, Floats, Indices, Sparse, with_data

PADDING = 1.25
"""Terms beyond this many times those of a sentence cannot disguise a repeat of it."""
Similarity = Callable[[int], Floats]
"""From one sentence's place to how like it each sentence is, from 0 to 1."""


def products(vectors: Sparse) -> Similarity:
    """Cosines, if the rows have length 1."""
    columns = vectors.T.tocsr()
    return lambda place: (vectors[place : place + 1] @ columns).toarray().ravel()


def overlap(counts: Sparse) -> Similarity:
    """The share of each sentence's terms that the one at a place has too.

    It finds rewordings that tf-idf hides: what every article says has the lowest weights.
    """
    shared = products(with_data(counts, np.ones(counts.nnz)))
    lengths = np.diff(counts.indptr)
    return lambda place: shared(place) / np.minimum(lengths, PADDING * lengths[place])


class RedundancyFilter:
    """Which sentences are still open: those less like every chosen one than `redundancy`."""

    def __init__(self, count: int, similarity: Similarity, redundancy: float):
        self.open = np.ones(count, bool)
        self.similarity, self.redundancy = similarity, redundancy

    def say(self, place: int) -> None:
        self.open &= self.similarity(place) < self.redundancy - TIE
        self.open[place] = False

    def among(self, ranking: Iterable[int]) -> Iterator[int]:
        """Say, and yield, each sentence that is still open when its turn comes."""
        for place in ranking:
            if self.open[place]:
                self.say(place)
                yield int(place)


class Novelty:
    """The share of each sentence's terms that no chosen sentence has."""

    def __init__(self, counts: Sparse):
        self.rows, self.columns = counts, counts.tocsc()
        self.lengths = np.diff(counts.indptr)
        self.missing = self.lengths.copy()
        self.said: set[int] = set()

    @property
    def shares(self) -> Floats:
        """Never quite 0, so that scores still order the sentences that bring no new term."""
        shares: Floats = self.missing.clip(min=0.5) / self.lengths
        return shares

    def say(self, place: int) -> None:
        for term in set(_cells(self.rows, place).tolist()) - self.said:
            self.said.add(term)
            self.missing[_cells(self.columns, term)] -= 1


def _cells(matrix: Sparse, line: int) -> Indices:
    """The filled places of one row, or of one column if the matrix is stored by columns."""
    places: Indices = matrix.indices[matrix.indptr[line] : matrix.indptr[line + 1]]
    return places


def ranked(scores: Floats, ties: Indices | None = None) -> Indices:
    """Places from the highest score down. Equal scores go by `ties`, and then by place."""
    return np.lexsort([*([] if ties is None else [ties]), -scores.round(9)])


def in_turns(queues: Iterable[Iterator[int]]) -> Iterator[int]:
    """One from each queue, round after round, until all are empty."""
    waiting = list(queues)
    for queue in waiting:
        if (place := next(queue, None)) is not None:
            yield place
            waiting.append(queue)

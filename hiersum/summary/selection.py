"""Choosing sentences one by one, without saying anything twice."""

from collections.abc import Iterable, Iterator

import numpy as np

from hiersum.vectors import TIE, Floats, Indices, Sparse


class Unsaid:
    """Which sentences are still open: those less like every chosen one than `redundancy`."""

    def __init__(self, vectors: Sparse, redundancy: float):
        self.rows, self.columns = vectors, vectors.T.tocsr()
        self.redundancy = redundancy - TIE
        self.open = np.ones(vectors.shape[0], bool)

    def say(self, place: int) -> None:
        cosines = self.rows[place : place + 1] @ self.columns
        self.open[cosines.indices[cosines.data >= self.redundancy]] = False
        self.open[place] = False

    def among(self, ranking: Iterable[int]) -> Iterator[int]:
        """Say, and yield, each sentence that is still open when its turn comes."""
        for place in ranking:
            if self.open[place]:
                self.say(place)
                yield int(place)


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

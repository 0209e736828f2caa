"""Average linkage on a sparse matrix."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import issparse

from hiersum.vectors import Floats, Indices, Sparse, membership

MAX_DENSE = 150
"""Up to this many clusters, a dense matrix is faster than SciPy's overhead on a sparse one."""


@dataclass(frozen=True)
class MergeTree:
    """Nodes are numbered items first, then merges, as in SciPy."""

    merges: list[tuple[int, int]]
    closeness: list[float]
    """Of each merge: the mean affinity between its two sides."""
    within: list[float]
    """Of each node: the summed affinity inside it."""

    @property
    def items(self) -> int:
        return len(self.merges) + 1

    def leaves(self, node: int) -> list[int]:
        found, waiting = [], [node]
        while waiting:
            if (node := waiting.pop()) < self.items:
                found.append(node)
            else:
                waiting += self.merges[node - self.items]
        return found

    def totals(self, values: list[float]) -> list[float]:
        """For each node, the sum of its items' values."""
        sums = list(values)
        for left, right in self.merges:
            sums.append(sums[left] + sums[right])
        return sums


def average_linkage(affinity: Sparse, counts: list[int]) -> MergeTree:
    """Each round merges all the pairs that are each other's nearest (Bruynooghe, 1977).

    `affinity` holds sums over items that stand for `counts` pages each.
    """
    sums, sizes, nodes = affinity, np.array(counts, float), np.arange(len(counts))
    merges: list[tuple[int, int]] = []
    closeness: list[float] = []
    within: list[float] = affinity.diagonal().tolist()
    while len(nodes) > 1:
        sums = sums.toarray() if issparse(sums) and len(nodes) <= MAX_DENSE else sums
        left, right, means = _mutual(*_nearest(sums, sizes), sizes)
        merges += zip(nodes[left].tolist(), nodes[right].tolist(), strict=True)
        closeness += means.tolist()
        stays = np.ones(len(nodes), bool)
        stays[right] = False
        place = np.cumsum(stays) - 1
        place[right] = place[left]
        gather = membership(place) if issparse(sums) else np.eye(len(nodes) - len(left))[place].T
        sums, sizes = gather @ sums @ gather.T, gather @ sizes
        nodes[left] = len(within) + np.arange(len(left))
        nodes = nodes[stays]
        within += sums.diagonal()[place[left]].tolist()
    return MergeTree(merges, closeness, within)


def _nearest(sums: Sparse | Floats, sizes: Floats) -> tuple[Indices, Floats]:
    """For each cluster, the first of the others with the greatest mean affinity to it, and that.

    Means are rounded, so that a pair's is the same from both its sides.
    """
    if isinstance(sums, np.ndarray):
        means = np.round(sums / np.outer(sizes, sizes), 9)
        np.fill_diagonal(means, 0)
        return means.argmax(axis=1), means.max(axis=1)
    rows = np.repeat(np.arange(len(sizes)), np.diff(sums.indptr))
    means = np.round(sums.data / (sizes[rows] * sizes[sums.indices]), 9) * (rows != sums.indices)
    best, first = np.zeros(len(sizes)), np.full(len(sizes), len(sizes) - 1)
    np.maximum.at(best, rows, means)
    winning = means == best[rows]
    np.minimum.at(first, rows[winning], sums.indices[winning])
    return first, best


def _mutual(nearest: Indices, means: Floats, sizes: Floats) -> tuple[Indices, Indices, Floats]:
    """The pairs to merge, and their mean affinity. With none left, the smallest pair off."""
    own = np.arange(len(sizes))
    left = np.flatnonzero((own < nearest) & (nearest[nearest] == own) & (means > 0))
    if len(left):
        return left, nearest[left], means[left]
    by_size = np.argsort(sizes, kind="stable")[: max(2, len(sizes) // 4 * 2)]
    return by_size[::2], by_size[1::2], np.zeros(len(by_size) // 2)

"""Average linkage on a sparse matrix, and where to cut it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hiersum.vectors import Floats, Indices, Sparse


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
        left, right, means = mutual_nearest(sums, sizes)
        merges += zip(nodes[left].tolist(), nodes[right].tolist(), strict=True)
        closeness += means.tolist()
        stays = np.ones(len(nodes), bool)
        stays[right] = False
        place = np.cumsum(stays) - 1
        place[right] = place[left]
        gather = csr_array((np.ones(len(nodes)), (place, np.arange(len(nodes)))))
        sums, sizes = gather @ sums @ gather.T, gather @ sizes
        nodes[left] = len(within) + np.arange(len(left))
        nodes = nodes[stays]
        within += sums.diagonal()[place[left]].tolist()
    return MergeTree(merges, closeness, within)


def mutual_nearest(sums: Sparse, sizes: Floats) -> tuple[Indices, Indices, Floats]:
    """The pairs to merge, and their mean affinity. With none left, the smallest pair off."""
    rows = np.repeat(np.arange(len(sizes)), np.diff(sums.indptr))
    # Rounded, so that a pair's mean is the same from both its sides.
    means = np.round(sums.data / (sizes[rows] * sizes[sums.indices]), 9) * (rows != sums.indices)
    best = np.zeros(len(sizes))
    np.maximum.at(best, rows, means)
    winning = (means == best[rows]) & (means > 0)
    nearest = np.full(len(sizes), len(sizes))
    np.minimum.at(nearest, rows[winning], sums.indices[winning])
    left = np.flatnonzero((np.arange(len(sizes)) < nearest) & (nearest < len(sizes)))
    left = left[nearest[nearest[left]] == left]
    if len(left):
        return left, nearest[left], best[left]
    by_size = np.argsort(sizes, kind="stable")[: max(2, len(sizes) // 4 * 2)]
    return by_size[::2], by_size[1::2], np.zeros(len(by_size) // 2)

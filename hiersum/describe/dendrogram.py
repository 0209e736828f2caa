"""Agglomerative clustering, with the tree held in flat arrays: it is too deep to recurse over."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from hiersum.vectors import Floats, Indices


@dataclass(frozen=True)
class Dendrogram:
    """Nodes are numbered leaves first, then in order of merging, so that the root is last."""

    parent: Indices
    """The root is its own."""
    similarity: Floats
    count: Indices
    """How many leaves are in and below each node."""
    start: Indices
    """Where those leaves begin in `order`."""
    order: Indices

    @property
    def root(self) -> int:
        return len(self.parent) - 1

    def span(self, node: int) -> slice:
        return slice(self.start[node], self.start[node] + self.count[node])

    def leaves(self, node: int) -> Indices:
        return self.order[self.span(node)]

    def branches(self, node: int, limit: float) -> Indices:
        """The highest nodes under this one that have at most `limit` leaves, largest first."""
        span = self.span(node)
        inside = (self.start >= span.start) & (self.start < span.stop)
        nodes = np.flatnonzero(inside & (self.count <= limit) & (self.count[self.parent] > limit))
        return nodes[np.argsort(-self.count[nodes], kind="stable")]


def agglomerate(similarity: Floats, linkage: str) -> Floats:
    """SciPy's linkage matrix, whose distances are 1 less these similarities."""
    if len(similarity) < 2:
        return np.empty((0, 4))
    # Rounding lets equal similarities tie, in whatever order their terms were summed.
    distances = (1 - squareform(similarity, checks=False)).clip(min=0).round(12)
    steps: Floats = hierarchy.linkage(distances, linkage)
    return steps


def dendrogram(steps: Floats) -> Dendrogram:
    leaves = len(steps) + 1
    count = [1] * leaves + steps[:, 3].astype(int).tolist()
    parent, start = list(range(len(count))), [0] * len(count)
    pairs = enumerate(steps[:, :2].astype(int).tolist(), leaves)
    for node, (left, right) in reversed(list(pairs)):
        parent[left] = parent[right] = node
        start[left], start[right] = start[node], start[node] + count[left]
    similarity = np.concatenate([np.ones(leaves), 1 - steps[:, 2]])
    order = np.argsort(start[:leaves])
    return Dendrogram(np.array(parent), similarity, np.array(count), np.array(start), order)

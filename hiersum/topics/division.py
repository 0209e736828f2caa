"""Dividing items into a few parts that hang together."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from hiersum.topics.dendrogram import Dendrogram, average_linkage
from hiersum.vectors import Sparse

MIN_PAGES, MIN_SHARE = 3, 0.02
MAX_STRAY_SHARE = 0.2
RESOLUTION = 1.0


def divide(
    affinity: Sparse, counts: list[int], sizes: Sequence[int], most: int, largest: int, fine: bool
) -> list[list[int]]:
    """At most `most` parts of at most `largest` pages, or none if the items are all of a piece.

    An item has `sizes` pages, of which `counts` are distinct. Of the cuts through a dendrogram,
    we take that with the greatest modularity (Newman and Girvan, 2004) or, if `fine`, the
    one with the most parts. Its clusters that are too
    small for a topic join the nearest that is not.
    """
    tree = average_linkage(affinity, counts)
    total = affinity.sum() or 1
    shares = np.array(tree.totals(affinity.sum(axis=1).tolist())) / total
    modularity = np.array(tree.within) / total - RESOLUTION * shares**2
    ranked = sorted(cuts(tree, counts, most), key=lambda cut: -modularity[cut].sum())
    if fine:
        ranked.sort(key=len, reverse=True)
    for cut in ranked:
        parts = with_strays([tree.leaves(node) for node in cut], affinity, counts)
        if all(sum(sizes[item] for item in part) <= largest for part in parts):
            return parts
    return []


def cuts(tree: Dendrogram, counts: list[int], most: int) -> Iterator[list[int]]:
    """From the top down, each cut's clusters that are large enough."""
    pages = tree.totals(list(counts))
    least = max(MIN_PAGES, MIN_SHARE * pages[-1])
    frontier, strays = [(0.0, len(pages) - 1)], 0.0
    while frontier and frontier[0][1] >= tree.items:
        for node in tree.merges[heapq.heappop(frontier)[1] - tree.items]:
            if pages[node] < least:
                strays += pages[node]
            else:
                closeness = tree.closeness[node - tree.items] if node >= tree.items else np.inf
                heapq.heappush(frontier, (closeness, node))
        if len(frontier) > most or strays > MAX_STRAY_SHARE * pages[-1]:
            return
        if len(frontier) > 1:
            yield sorted(node for _, node in frontier)


def with_strays(parts: list[list[int]], affinity: Sparse, counts: list[int]) -> list[list[int]]:
    """Each item that is in no part joins the one that it is closest to on average."""
    labels = np.full(len(counts), -1)
    for label, part in enumerate(parts):
        labels[part] = label
    placed, strays = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    members = csr_array((np.ones(len(placed)), (placed, labels[placed])), (len(counts), len(parts)))
    pull = ((affinity[strays] @ members).toarray() + 1e-9) / (members.T @ np.array(counts))
    labels[strays] = pull.argmax(axis=1)
    return [np.flatnonzero(labels == label).tolist() for label in range(len(parts))]


def pack(
    affinity: Sparse, counts: list[int], sizes: Sequence[int], largest: int
) -> list[list[int]]:
    """The last resort: even runs of items, in the order of their dendrogram."""
    tree = average_linkage(affinity, counts)
    even = sum(sizes) / max(2, -(-sum(sizes) // largest))
    parts: list[list[int]] = []
    filled = largest
    for item in tree.leaves(2 * tree.items - 2):
        if filled >= even or filled + sizes[item] > largest:
            parts.append([])
            filled = 0
        parts[-1].append(item)
        filled += sizes[item]
    return parts

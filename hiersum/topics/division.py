"""Dividing items into a few parts that hang together."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hiersum.topics.limits import MIN_PAGES
from hiersum.topics.linkage import MergeTree, average_linkage
from hiersum.vectors import Sparse

MIN_SHARE = 0.02
"""The least share of the pages that makes a part. Lower, and outliers use up the children; higher,
and small subjects vanish in large ones."""
MAX_STRAY_SHARE = 0.2
"""A cut may leave this share in clusters too small for a part. Lower, and it stops near the top;
higher, and the parts are padded with pages that do not belong."""


@dataclass(frozen=True)
class Items:
    """Pages, or whole topics, that are to be divided."""

    affinity: Sparse
    sizes: list[int]
    counts: list[int]
    """How many of each item's pages are not near-duplicates."""


def divide(items: Items, fewest: int, most: int, largest: int) -> list[list[int]]:
    """Parts of at most `largest` pages, or none if the items are all of a piece.

    Of the cuts through a dendrogram that give `fewest` to `most` parts, or else the nearest to
    that, we take the one of greatest modularity (Newman and Girvan, 2004). Its clusters that are
    too small for a topic join the nearest that is not.
    """
    affinity, counts = items.affinity, items.counts
    tree = average_linkage(affinity, counts)
    total = affinity.sum() or 1
    shares = np.array(tree.totals(affinity.sum(axis=1).tolist())) / total
    modularity = np.array(tree.within) / total - shares**2

    def rank(cut: list[int]) -> tuple[int, float]:
        return min(len(cut), fewest), modularity[cut].sum()

    for cut in sorted(_cuts(tree, counts, most), key=rank, reverse=True):
        parts = _with_strays([tree.leaves(node) for node in cut], affinity, counts)
        if all(sum(items.sizes[item] for item in part) <= largest for part in parts):
            return parts
    return []


def _cuts(tree: MergeTree, counts: list[int], most: int) -> Iterator[list[int]]:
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


def _with_strays(parts: list[list[int]], affinity: Sparse, counts: list[int]) -> list[list[int]]:
    """Each item that is in no part joins the one that it is closest to on average."""
    labels = np.full(len(counts), -1)
    for label, part in enumerate(parts):
        labels[part] = label
    placed, strays = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    members = np.zeros((len(counts), len(parts)))
    members[placed, labels[placed]] = 1
    pull = ((affinity @ members)[strays] + 1e-9) / (members.T @ np.array(counts))
    labels[strays] = pull.argmax(axis=1)
    return [np.flatnonzero(labels == label).tolist() for label in range(len(parts))]


def pack(items: Items, largest: int) -> list[list[int]]:
    """The last resort: even runs of items, in the order of their dendrogram."""
    tree, sizes = average_linkage(items.affinity, items.counts), items.sizes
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

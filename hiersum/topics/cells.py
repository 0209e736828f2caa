"""A site too large to compare all pairs: cells of like pages, and blocks of like cells."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hiersum.model.work import Mapper
from hiersum.topics.linkage import average_linkage
from hiersum.topics.neighbours import Points
from hiersum.topics.similarity import vectors
from hiersum.vectors import Floats, Indices, Sparse

CELLS = 2400
"""Every page is compared with this many. Fewer, and one cell mixes subjects; more cost time."""
ROUNDS = 6
"""Seeds are drawn in so many rounds. Fewer, and one subject gets several and another none."""
BLOCK = 2000
"""The most pages that are compared pair by pair. Fewer part neighbours; more cost time per page."""


def cells_of(text: Sparse, mapper: Mapper, seed: int = 0) -> Indices:
    """For each page, the number of the nearest of the seed pages.

    Each round draws them from the pages that are still far from any (Bahmani et al., 2012).
    """
    points, chance, size = Points.of(vectors(text)), np.random.default_rng(seed), text.shape[0]
    cells, cosines = np.zeros(size, int), np.zeros(size)
    for _ in range(ROUNDS):
        odds = (1 - cosines) ** 2 + 1e-9
        seeds = chance.choice(size, CELLS // ROUNDS, replace=False, p=odds / odds.sum())
        tasks = (points.take(slice(start, start + BLOCK)) for start in range(0, size, BLOCK))
        found = list(mapper(partial(_nearest_seeds, points.take(seeds)), tasks))
        best, closeness = (np.concatenate(column) for column in zip(*found, strict=True))
        cells, cosines = (
            np.where(closeness > cosines, seeds[best], cells),
            np.fmax(closeness, cosines),
        )
    return np.unique(cells, return_inverse=True)[1]


def _nearest_seeds(seeds: Points, pages: Points) -> tuple[Indices, Floats]:
    products = np.vstack([block for _, block in pages.products(seeds)])
    return products.argmax(axis=1), products.max(axis=1)


def blocks_of(cells: Indices, affinity: Sparse) -> Iterator[Indices]:
    """The pages of each block: whole branches of the cells' dendrogram, as far as they fit."""
    tree = average_linkage(affinity, [1] * affinity.shape[0])
    members = np.split(np.argsort(cells, kind="stable"), np.cumsum(np.bincount(cells))[:-1])
    sizes = tree.totals([len(pages) for pages in members])
    waiting, block = [len(sizes) - 1], np.zeros(0, int)
    while waiting:
        node = waiting.pop()
        if sizes[node] > BLOCK and node >= tree.items:
            waiting += tree.merges[node - tree.items]
            continue
        pages = np.concatenate([members[cell] for cell in tree.leaves(node)])
        for part in np.array_split(pages, -(-len(pages) // BLOCK)):
            if len(block) + len(part) > BLOCK:
                yield block
                block = block[:0]
            block = np.concatenate([block, part])
    yield block

"""The affinity between pages, and its sums over sets of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from hiersum.model.content import Content
from hiersum.model.work import Executor
from hiersum.topics.cells import blocks_of, cells_of
from hiersum.topics.features import Features
from hiersum.topics.graph import LinkGraph
from hiersum.topics.walks import walk_overlap
from hiersum.vectors import Floats, Indices, Sparse, submatrix

MAX_EXACT = 5000
"""Up to this many pages, all pairs are compared. Beyond it, cells and blocks take less time."""
SHARPNESS = 4
"""The power of affinity that cohesion sums. Lower, and on a small site, where all pages are a
little alike, nothing stands out; higher, and only twins count."""
ENOUGH = 0.1
"""A set this far from chance to wholly apart is cohesive, since a large one can have little lift.
Lower, and any half of a site is; higher, and its main part is not."""


@dataclass(frozen=True)
class Cohesion:
    inside: float
    """The share of a set of pages' affinity that is to each other."""
    chance: float
    """What that would be if they were drawn at random."""

    def exceeds(self, lift: float) -> bool:
        """Whether they are so many times closer than chance, or close enough for a large set."""
        return self.inside > min(lift * self.chance, self.chance + ENOUGH * (1 - self.chance))

    @property
    def strength(self) -> float:
        """How far it is above chance, in a way that favours no size of set."""
        return float((self.inside - self.chance) / (1 - self.chance) / self.chance**0.5)


@dataclass(frozen=True)
class Affinity:
    matrix: Sparse
    """Symmetric, with a row for each page that is not a near-duplicate."""
    row: Mapping[str, int]
    """A near-duplicate has its original's row."""
    coarse: Affinity | None = None
    """Of a large site: the same between its cells, whose pages share a row."""

    @cached_property
    def degrees(self) -> Floats:
        return np.asarray(self.matrix.sum(axis=1, dtype=float))

    @cached_property
    def sharp_degrees(self) -> Floats:
        return np.asarray(self.matrix.power(SHARPNESS).sum(axis=1), float)

    @cached_property
    def sharp_total(self) -> float:
        return float(self.sharp_degrees.sum()) or 1.0

    def rows(self, urls: Iterable[str]) -> Indices:
        """In rising order. Pages that were not compared have none."""
        return np.array(sorted({self.row[url] for url in urls if url in self.row}), int)

    def between(self, sets: Sequence[Iterable[str]]) -> tuple[Sparse, list[int]]:
        """The summed affinity within and between sets of pages, and how many rows each has."""
        members = [{self.row[url] for url in urls if url in self.row} for urls in sets]
        rows, places = np.unique(np.fromiter(chain(*members), int), return_inverse=True)
        counts = list(map(len, members))
        cells = np.ones(len(places)), places, np.cumsum([0, *counts])
        sums = csr_array(cells, shape=(len(sets), len(rows)))
        return sums @ submatrix(self.matrix, rows) @ sums.T, counts

    def towards(self, urls: Sequence[str], sets: Sequence[Iterable[str]]) -> Sparse:
        """Each page's summed affinity to each set. Unlike `between`, it copies no large matrix."""
        members = list(map(self.rows, sets))
        places, starts = np.concatenate(members), np.cumsum([0, *map(len, members)])
        cells = np.ones(len(places), np.float32), places.astype(np.int32), starts.astype(np.int32)
        sums = csr_array(cells, shape=(len(sets), self.matrix.shape[0])) @ self.matrix
        return sums.T.tocsr()[np.array([self.row[url] for url in urls], int)]

    def cohesion(self, urls: Iterable[str]) -> Cohesion:
        if len(rows := self.rows(urls)) < 2:
            return Cohesion(0.0, 0.5)
        degree = float(self.sharp_degrees[rows].sum())
        inside = float(submatrix(self.matrix, rows).power(SHARPNESS).sum())
        return Cohesion(inside / (degree or 1), degree / self.sharp_total * (1 - 1 / len(rows)))

    def to(self, url: str, others: Collection[str]) -> list[float]:
        """A page's affinity to each of the others. None is greater than a near-duplicate's."""
        own = self.row[url]
        cells = slice(*self.matrix.indptr[own : own + 2])
        pairs = zip(
            self.matrix.indices[cells].tolist(), self.matrix.data[cells].tolist(), strict=True
        )
        known = dict(pairs) | {own: np.inf}
        return [known.get(self.row[other], 0.0) for other in others]

    def centrality(self, urls: Collection[str], power: int = 1) -> dict[str, float]:
        """Each page's summed affinity to the others."""
        rows = self.rows(urls)
        sums = submatrix(self.matrix, rows).power(power).sum(axis=1, dtype=float).round(6)
        by_row = dict(zip(rows.tolist(), sums.tolist(), strict=True))
        return {url: by_row[self.row[url]] for url in urls}

    def pull(self, urls: Collection[str]) -> dict[str, float]:
        """How strongly a set holds each of its pages, in a way that favours no size of set."""
        sums = self.centrality(urls, SHARPNESS)
        return {url: total / len(urls) ** 0.5 for url, total in sums.items()}


def affinity(
    pages: Sequence[Content], originals: Mapping[str, str], graph: LinkGraph, executor: Executor
) -> Affinity:
    """`originals` names the page that stands for each near-duplicate."""
    numbers: dict[str, int] = {}
    row = {p.url: numbers.setdefault(originals.get(p.url, p.url), len(numbers)) for p in pages}
    features = Features.of([graph.page(url) for url in numbers], graph)
    if len(features) <= MAX_EXACT:
        return Affinity(walk_overlap(features), row)

    cells = cells_of(features.views["text"], executor.mapper)
    coarse = Affinity(
        walk_overlap(features.pooled(cells)), {u: int(cells[r]) for u, r in row.items()}
    )
    blocks = list(blocks_of(cells, coarse.matrix))
    found = executor.each("Comparing", walk_overlap, map(features.take, blocks), len(blocks), 1)
    place = np.argsort(np.concatenate(blocks)).tolist()
    return Affinity(diagonal(found, len(features)), {u: place[r] for u, r in row.items()}, coarse)


def diagonal(blocks: Iterable[Sparse], size: int) -> Sparse:
    """Like SciPy's `block_diag`, which takes three times the memory."""
    widened, start = [], 0
    for block in blocks:
        cells = block.data, block.indices + start, block.indptr
        widened.append(csr_array(cells, shape=(block.shape[0], size)))
        start += block.shape[0]
    return vstack(widened, format="csr")

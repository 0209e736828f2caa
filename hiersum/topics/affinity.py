"""How strongly pages belong together: whether short walks from them end in the same places."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from hiersum.model.content import Content
from hiersum.model.work import Mapper
from hiersum.topics.evidence import describe
from hiersum.topics.neighbours import Points, largest, nearest, tasks_for
from hiersum.vectors import Sparse, scale_rows, unit_rows

NEIGHBOURS = 25
PLACES = 200
KEPT = 200


@dataclass(frozen=True)
class Affinity:
    matrix: Sparse
    """Symmetric, with a row for each page that is not a near-duplicate."""
    row: Mapping[str, int]
    """A near-duplicate has its original's row."""
    originals: Mapping[str, str]

    @cached_property
    def total(self) -> float:
        return float(self.matrix.sum()) or 1.0

    def between(self, sets: Sequence[Iterable[str]]) -> tuple[Sparse, list[int]]:
        """The summed affinity within and between sets of pages, and how many rows each has."""
        members = [sorted({self.row[url] for url in urls}) for urls in sets]
        rows, counts = list(chain.from_iterable(members)), list(map(len, members))
        starts = np.cumsum([0, *counts])
        sums = csr_array(
            (np.ones(len(rows)), rows, starts), shape=(len(sets), self.matrix.shape[0])
        )
        return sums @ self.matrix @ sums.T, counts

    def closest(self, url: str, others: Sequence[str]) -> str | None:
        similarities = self.matrix[[self.row[url]]].toarray()[0]
        similarities[self.row[url]] = np.inf  # Nothing is closer than a near-duplicate.
        return max(others, key=lambda other: similarities[self.row[other]], default=None)

    def by_centrality(self, urls: Sequence[str], among: Sequence[str]) -> list[str]:
        if len(urls) < 2:
            return list(urls)
        columns = sorted({self.row[url] for url in among})
        similarities = self.matrix[[self.row[url] for url in urls]][:, columns].sum(axis=1).round(9)
        return [url for *_, url in sorted(zip(-similarities, map(len, urls), urls, strict=True))]


def affinity(pages: Sequence[Content], originals: Mapping[str, str], mapper: Mapper) -> Affinity:
    distinct = [page for page in pages if originals[page.url] == page.url]
    count = min(NEIGHBOURS, max(2, int(0.8 * len(distinct) ** 0.5)))
    graph = nearest(describe(distinct), count, mapper)
    graph = graph + graph.T
    step = scale_rows(graph, 1 / graph.sum(axis=1).clip(min=1e-9))
    landings = vstack(list(mapper(partial(walk, step), tasks_for(len(distinct)))), format="csr")
    # The product of square roots is the Bhattacharyya coefficient of two walks.
    alike = nearest(Points.of(unit_rows(landings.sqrt()), 0), KEPT, mapper)
    row = {page.url: number for number, page in enumerate(distinct)}
    matrix = alike.maximum(alike.T).astype(np.float64)
    return Affinity(matrix, {url: row[original] for url, original in originals.items()}, originals)


def walk(step: Sparse, blocks: list[slice]) -> Sparse:
    """Where walks from these pages spend their first two steps: the likeliest places."""
    visits = ((step[rows] + step[rows] @ step).toarray() for rows in blocks)
    return vstack([largest(block, PLACES) for block in visits], format="csr")

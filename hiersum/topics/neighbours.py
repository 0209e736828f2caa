"""Each page's nearest neighbours, found a few rows at a time so that no matrix holds all pairs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from hiersum.vectors import Floats, Indices, Sparse, document_frequency

PRODUCTS_AT_ONCE = 1_000_000
"""Fewer, and SciPy's overhead takes the time; more, and they take the memory."""
DENSE_COLUMNS = 400
"""The commonest features, which BLAS multiplies. Fewer is slower; more is mostly zeros."""


@dataclass(frozen=True)
class Points:
    """Vectors in two parts. Multiplying common features is far cheaper when they are dense."""

    sparse: Sparse
    dense: Floats

    @classmethod
    def of(cls, rows: Sparse) -> "Points":
        by_frequency = np.argsort(-document_frequency(rows), kind="stable")
        common, rare = by_frequency[:DENSE_COLUMNS], by_frequency[DENSE_COLUMNS:]
        return cls(rows[:, rare], rows[:, common].toarray())

    def take(self, rows: slice | Indices) -> "Points":
        return Points(self.sparse[rows], self.dense[rows])

    def products(self, others: "Points") -> Iterator[tuple[slice, Floats]]:
        """For each run of our rows, its products with all the others."""
        columns = others.sparse.T.tocsr()
        for rows in runs(len(self.dense), len(others.dense)):
            yield rows, (self.sparse[rows] @ columns).toarray() + self.dense[rows] @ others.dense.T


def runs(rows: int, columns: int) -> list[slice]:
    step = max(1, PRODUCTS_AT_ONCE // columns)
    return [slice(start, start + step) for start in range(0, rows, step)]


def nearest(points: Points, count: int) -> Sparse:
    """In each row, the products of that point with the `count` others that give the largest."""
    found = [strongest(rows, products, count) for rows, products in points.products(points)]
    return vstack(found, format="csr")


def strongest(rows: slice, products: Floats, count: int) -> Sparse:
    """The largest cells of these rows of a square matrix, but for its diagonal."""
    np.fill_diagonal(products[:, rows], 0)
    return largest(products, count)


def largest(block: Floats, count: int) -> Sparse:
    """The `count` largest positive cells of each row."""
    count = min(count, block.shape[1])
    columns = np.argpartition(-block, count - 1, axis=1)[:, :count]
    values = np.take_along_axis(block, columns, axis=1).clip(min=0)
    starts = np.arange(0, values.size + 1, count, dtype=np.int32)
    kept = csr_array((values.ravel(), columns.ravel().astype(np.int32), starts), shape=block.shape)
    kept.eliminate_zeros()
    return kept

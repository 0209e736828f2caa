"""Each page's nearest neighbours, found in blocks so that no matrix holds all pairs."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from hiersum.model.work import Mapper
from hiersum.vectors import Floats, Sparse, document_frequency

CELLS_PER_BLOCK = 1_000_000
TASKS = 8
DENSE_COLUMNS = 400


@dataclass(frozen=True)
class Points:
    """Vectors in two parts. Multiplying common features is far cheaper when they are dense."""

    sparse: Sparse
    dense: Floats

    @classmethod
    def of(cls, rows: Sparse, most_dense: int = DENSE_COLUMNS) -> "Points":
        by_frequency = np.argsort(-document_frequency(rows), kind="stable")
        columns = rows.astype(np.float32).tocsc()
        common, rare = by_frequency[:most_dense], by_frequency[most_dense:]
        return cls(columns[:, rare].tocsr(), columns[:, common].toarray(order="C"))


def nearest(points: Points, count: int, mapper: Mapper) -> Sparse:
    """In each row, the products of that point with the `count` others that give the largest."""
    found = mapper(partial(nearest_in, points, count), tasks_for(len(points.dense)))
    return vstack(list(found), format="csr")


def tasks_for(size: int) -> list[list[slice]]:
    """Blocks of rows, in a few tasks. They depend on the size alone, so results do too."""
    step = max(1, CELLS_PER_BLOCK // size)
    blocks = [slice(start, start + step) for start in range(0, size, step)]
    share = -(-len(blocks) // TASKS)
    return [blocks[start : start + share] for start in range(0, len(blocks), share)]


def nearest_in(points: Points, count: int, blocks: list[slice]) -> Sparse:
    columns = points.sparse.T.tocsr()
    found = []
    for rows in blocks:
        products = (points.sparse[rows] @ columns).toarray() + points.dense[rows] @ points.dense.T
        np.fill_diagonal(products[:, rows], 0)
        found.append(largest(products, count))
    return vstack(found, format="csr")


def largest(block: Floats, count: int) -> Sparse:
    """The `count` largest positive cells of each row."""
    count = min(count, block.shape[1])
    columns = np.argpartition(-block, count - 1, axis=1)[:, :count]
    values = np.take_along_axis(block, columns, axis=1).clip(min=0)
    starts = np.arange(0, values.size + 1, count, dtype=np.int32)
    kept = csr_array((values.ravel(), columns.ravel().astype(np.int32), starts), shape=block.shape)
    kept.eliminate_zeros()
    return kept

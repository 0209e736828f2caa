"""The vector space model: sparse rows of weights, compared by cosine."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from copy import copy
from itertools import count
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_array

Sparse: TypeAlias = csr_array
Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Feature = TypeVar("Feature", bound=Hashable)
TIE = 1e-9
"""Scores this close are equal. Lower, and the order of a sum decides between them."""


def count_matrix(
    rows: Iterable[Iterable[Feature]], dtype: DTypeLike = float
) -> tuple[Sparse, list[Feature]]:
    """How often each row has each feature, and the columns' features, in order of first use."""
    columns: dict[Feature, int] = defaultdict(count().__next__)
    places, starts = array("I"), array("i", [0])  # An unsigned array fills four times as fast.
    for row in rows:
        places.fromlist(list(map(columns.__getitem__, row)))
        starts.append(len(places))
    cells = np.ones(len(places), dtype), np.asarray(places).view(np.intc), np.asarray(starts)
    counts = csr_array(cells, shape=(len(starts) - 1, len(columns)))
    counts.sum_duplicates()
    return counts, list(columns)


def membership(labels: Indices) -> Sparse:
    """A row for each label, with a 1 for each item that bears it. A product with it sums them."""
    order = np.argsort(labels, kind="stable")
    starts = np.concatenate([[0], np.cumsum(np.bincount(labels))])
    return csr_array((np.ones(len(labels), np.float32), order, starts))


def submatrix(matrix: Sparse, members: Indices) -> Sparse:
    """These rows and the same columns, given in rising order, at the cost of the rows alone."""
    rows = matrix[members]
    if rows.nnz > matrix.shape[1]:  # SciPy's way costs by the column, but a third of the memory.
        return rows[:, members]
    places = np.searchsorted(members, rows.indices).clip(max=len(members) - 1)
    inside = members[places] == rows.indices
    starts = np.concatenate([[0], np.cumsum(inside)])[rows.indptr]
    return csr_array((rows.data[inside], places[inside], starts), (len(members), len(members)))


def document_frequency(matrix: Sparse) -> Indices:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def idf(matrix: Sparse) -> Floats:
    """Each column's inverse document frequency: near 0, but above it, for one in every row."""
    weights: Floats = np.log((1 + matrix.shape[0]) / np.maximum(document_frequency(matrix), 1))
    return weights


def with_data(matrix: Sparse, data: Floats) -> Sparse:
    """A matrix with the same cells filled, holding other values."""
    other = copy(matrix)  # The constructor's checks would cost more than most of our sums.
    other.data, other.indices, other.indptr = data, matrix.indices.copy(), matrix.indptr.copy()
    return other


def scale_columns(matrix: Sparse, weights: Floats) -> Sparse:
    scaled = with_data(matrix, matrix.data * weights[matrix.indices])
    scaled.eliminate_zeros()
    return scaled


def scale_rows(matrix: Sparse, weights: Floats) -> Sparse:
    return with_data(matrix, matrix.data * np.repeat(weights, np.diff(matrix.indptr)))


def unit_rows(matrix: Sparse) -> Sparse:
    """Rows of length 1, whose products are cosines. Empty rows stay empty."""
    lengths = np.sqrt(with_data(matrix, matrix.data**2).sum(axis=1))
    return scale_rows(matrix, 1 / np.where(lengths > 0, lengths, 1))


def unit(rows: Floats) -> Floats:
    """Dense rows, or one vector, of length 1. Zeros stay zeros."""
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    scaled: Floats = rows / np.where(lengths > 0, lengths, 1)
    return scaled


def tf_idf(counts: Sparse) -> Sparse:
    """Unit rows of damped counts times inverse document frequency."""
    return unit_rows(scale_columns(with_data(counts, np.log1p(counts.data)), idf(counts)))


def centrality(rows: Sparse) -> Floats:
    """Each unit row's cosine with the mean of them all."""
    total = rows.sum(axis=0)
    cosines: Floats = rows @ total / (np.linalg.norm(total) or 1)
    return cosines


def first_best(scores: Floats) -> int:
    """The place of the highest score. Ties, within rounding error, go to the earliest."""
    return int(np.argmax(scores >= scores.max() - TIE))

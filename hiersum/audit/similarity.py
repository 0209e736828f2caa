"""How alike a site's pages are in their words and links, at a cost in step with their number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from hiersum.model.content import Content
from hiersum.vectors import Sparse, count_matrix, document_frequency, tf_idf, unit_rows

MAX_TERMS = 400
"""Of each page. Fewer, and a recipe is judged by its preamble; more cost time."""
TITLE_WEIGHT = 0.45
"""Beside the text's 1. Higher, and one word of a title decides."""
KEY_TERMS, CHAMPIONS = 60, 30
"""Neighbours are sought by a page's heaviest terms, among the pages where each weighs most. Fewer
miss some; more cost time."""
NEIGHBOURS = 15
"""Fewer, and a page's twin outvotes its subject; more, and a small category has no majority."""
BLOCK = 1000
"""The pages that are multiplied at once. More cost memory."""


@dataclass(frozen=True)
class Similarity:
    pages: Sequence[Content]
    vectors: Sparse
    """A unit row of tf-idf weights for each page."""
    neighbours: Sparse
    """In each row, the closest other pages, with a lower bound of their cosines."""

    @classmethod
    def of(cls, pages: Sequence[Content]) -> "Similarity":
        urls = {page.url for page in pages}
        texts = (
            [*p.first_terms(MAX_TERMS), p.url, *filter(urls.__contains__, p.text_links)]
            for p in pages
        )
        titles = _vectors(page.title_terms.split() for page in pages)
        vectors = unit_rows(hstack([_vectors(texts), TITLE_WEIGHT * titles], format="csr"))
        keys = _largest(vectors, KEY_TERMS)
        champions, found = _largest(keys.T.tocsr(), CHAMPIONS), []
        for start in range(0, len(pages), BLOCK):
            products = keys[start : start + BLOCK] @ champions
            products.data[products.indices == start + _rows_of(products)] = 0
            found.append(_largest(products, NEIGHBOURS))
        return cls(pages, vectors, vstack(found, format="csr"))


def _vectors(rows: Iterable[Iterable[str]]) -> Sparse:
    counts = count_matrix(rows, np.float32)[0]
    return tf_idf(counts[:, document_frequency(counts) > 1]).astype(np.float32)


def _rows_of(matrix: Sparse) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _largest(matrix: Sparse, count: int) -> Sparse:
    """Of each row, so many cells. They lie between 0 and 1."""
    rows = _rows_of(matrix)
    order = np.argsort(2.0 * rows - matrix.data)
    kept = order[(np.arange(len(rows)) - matrix.indptr[rows] < count) & (matrix.data[order] > 0)]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), matrix.shape)

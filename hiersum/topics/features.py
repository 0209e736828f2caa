"""What pages are compared by: counts of their words, links and layout, each a view of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.vectors import Feature, Indices, Sparse, count_matrix, membership

LEAD_TERMS = 80
"""The terms that count as a page's opening. Fewer, and it is a byline; more, and it is the text."""


@dataclass(frozen=True)
class Features:
    views: Mapping[str, Sparse]
    """Each has a row for each page."""
    languages: np.ndarray
    columns: Indices
    """Each page's own column in the view of links."""

    @classmethod
    def of(cls, pages: Sequence[Content], graph: LinkGraph) -> Features:
        urls = [page.url for page in pages]
        views = {
            "text": _counts(page.terms.split() for page in pages),
            "lead": _counts(page.first_terms(LEAD_TERMS) for page in pages),
            "headings": _counts(page.sketch.heading_terms.split() for page in pages),
            "title": _counts(page.title_terms.split() for page in pages),
            "layout": _counts(page.sketch.layout for page in pages),
            "links": graph.neighbourhoods(urls),
        }
        return cls(views, np.array([page.language for page in pages]), graph.rows(urls))

    def __len__(self) -> int:
        return len(self.languages)

    def take(self, rows: Indices) -> Features:
        views = {name: view[rows] for name, view in self.views.items()}
        return Features(views, self.languages[rows], self.columns[rows])

    def pooled(self, cells: Indices) -> Features:
        """Each cell's pages as if they were one page, which their links lead to."""
        first, links = np.unique(cells, return_index=True)[1], self.views["links"]
        targets = np.arange(links.shape[1])
        targets[self.columns] = self.columns[first][cells]
        relinked = csr_array((links.data, targets[links.indices], links.indptr), links.shape)
        sums, views = membership(cells), {**self.views, "links": relinked}
        pooled = {name: sums @ view for name, view in views.items()}
        return Features(pooled, self.languages[first], self.columns[first])


def _counts(rows: Iterable[Iterable[Feature]]) -> Sparse:
    return count_matrix(rows, np.float32)[0]

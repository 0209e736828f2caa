"""The link graph of a site. It is built once, and all that needs link structure reads it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, diags_array

from hiersum.model.content import Content
from hiersum.urls import stem
from hiersum.vectors import Indices, Sparse, count_matrix, document_frequency

if TYPE_CHECKING:
    import networkx as nx  # Slow to import, and a first run has no use for it.

MAX_EDGES = 200_000
"""The links that networkx holds, at about 300 bytes each. Fewer, and `importance` is rougher."""
DAMPING = 0.85
"""PageRank's chance of following a link, as Brin and Page (1998) set it."""


class LinkGraph:
    """Sparse matrices hold every link. `digraph` holds them too, but for a large site's menus."""

    def __init__(self, pages: Sequence[Content]) -> None:
        self.pages = pages
        self.urls = [page.url for page in pages]

    @cached_property
    def number(self) -> dict[str, int]:
        """Each page's row and column."""
        return {url: number for number, url in enumerate(self.urls)}

    @cached_property
    def out_links(self) -> Sparse:
        """A row for each page, and a column for each page and then for each other target."""
        targets = chain([self.urls], (page.links for page in self.pages))
        return count_matrix(targets, np.float32)[0][1:].sign()

    @cached_property
    def adjacency(self) -> Sparse:
        """The links from each of the site's pages to the others."""
        links = self.out_links[:, : len(self.urls)]
        return csr_array(links - diags_array(links.diagonal()))

    @cached_property
    def in_links(self) -> Sparse:
        return self.adjacency.T.tocsr()

    def page(self, url: str) -> Content:
        return self.pages[self.number[url]]

    def rows(self, urls: Sequence[str]) -> Indices:
        return np.array([self.number[url] for url in urls], int)

    def successors(self, url: str) -> Iterator[str]:
        return self.named(self.adjacency, url)

    def predecessors(self, url: str) -> Iterator[str]:
        return self.named(self.in_links, url)

    def named(self, links: Sparse, url: str) -> Iterator[str]:
        start, end = links.indptr[self.number[url] :][:2]
        return map(self.urls.__getitem__, links.indices[start:end].tolist())

    def neighbourhoods(self, urls: Sequence[str]) -> Sparse:
        """For each of these pages: itself, and what it links to or is linked from."""
        rows = self.rows(urls)
        outward, inward = self.out_links[rows], self.in_links[rows]
        inward.resize(outward.shape)
        itself = np.ones(len(rows), np.float32), rows, np.arange(len(rows) + 1)
        return (outward + inward + csr_array(itself, outward.shape)).sign()

    @cached_property
    def in_menus(self) -> np.ndarray:
        """Whether each page is one of the most linked to, whose links `digraph` has no room for."""
        degrees = document_frequency(self.adjacency)
        rising = np.sort(degrees)
        too_many = rising[np.cumsum(rising) > MAX_EDGES]
        return np.asarray(degrees >= too_many.min(initial=len(degrees)))

    @cached_property
    def digraph(self) -> nx.DiGraph:
        """Its nodes are the pages' URLs."""
        import networkx as nx

        links, urls = self.adjacency.tocoo(), np.array(self.urls, object)
        kept = ~self.in_menus[links.col]
        graph = nx.DiGraph()
        graph.add_nodes_from(self.urls)
        graph.add_edges_from(zip(urls[links.row[kept]], urls[links.col[kept]], strict=True))
        return graph

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each page's PageRank. A menu is on every page, so to follow it is to jump."""
        import networkx as nx

        to_menus = document_frequency(self.adjacency) * self.in_menus / (self.adjacency.nnz or 1)
        jumps = (1 - DAMPING) / len(self.urls) + DAMPING * to_menus
        targets = dict(zip(self.urls, jumps.tolist(), strict=True))
        return dict(nx.pagerank(self.digraph, 1 - jumps.sum(), targets, tol=1e-4 / len(jumps)))

    @cached_property
    def top(self) -> str:
        """The page nearest the top of the site."""
        return min(self.urls, key=lambda url: (stem(url).count("/"), len(url), url))

    @cached_property
    def home(self) -> str:
        """That page, if most others lie in the folder that it heads, or else ""."""
        folder = stem(self.top) + "/"
        below = sum(url.startswith(folder) for url in self.urls)
        return self.top if folder.count("/") <= 3 or below > len(self.urls) / 2 else ""

    @cached_property
    def menu(self) -> dict[str, str]:
        """The top page's links outside its text, each with its words."""
        top = self.page(self.top)
        in_text, links = set(top.text_links), zip(top.links, top.link_texts, strict=False)
        return {url: words for url, words in links if url not in in_text}

    @cached_property
    def click_depths(self) -> dict[str, int]:
        """The fewest links from the top page, for the pages that can be reached from it."""
        import networkx as nx

        depths = {self.top: 0}
        for source, target in nx.generic_bfs_edges(self.digraph, self.top, self.successors):
            depths[target] = depths[source] + 1
        return depths

    @cached_property
    def links_in(self) -> dict[str, int]:
        return dict(zip(self.urls, document_frequency(self.adjacency).tolist(), strict=True))

    @cached_property
    def links_out(self) -> dict[str, int]:
        return dict(zip(self.urls, np.diff(self.adjacency.indptr).tolist(), strict=True))

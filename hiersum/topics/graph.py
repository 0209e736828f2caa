"""The link graph of a site. It is built once, and all that needs link structure reads it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hiersum.model.content import Content

if TYPE_CHECKING:
    import networkx as nx


class LinkGraph:
    def __init__(self, pages: Sequence[Content]) -> None:
        self.pages = pages

    @cached_property
    def digraph(self) -> "nx.DiGraph":
        """The links between the site's pages, whose URLs are its nodes."""
        import networkx as nx

        held = {page.url for page in self.pages}
        return nx.DiGraph(
            {p.url: [url for url in p.links if url in held and url != p.url] for p in self.pages}
        )

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each page's PageRank."""
        import networkx as nx

        return dict(nx.pagerank(self.digraph))

    @cached_property
    def click_depths(self) -> dict[str, int]:
        """The fewest links from the home page, for the pages that can be reached from it."""
        import networkx as nx

        home = min(self.digraph, key=lambda url: (url.count("/"), len(url)))
        return dict(nx.single_source_shortest_path_length(self.digraph, home))

    @cached_property
    def links_in(self) -> dict[str, int]:
        return dict(self.digraph.in_degree)

    @cached_property
    def links_out(self) -> dict[str, int]:
        return dict(self.digraph.out_degree)

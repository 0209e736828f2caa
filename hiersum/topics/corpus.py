"""The pages that a tree is made of, and what is known of them. Each part is found on first use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hiersum.model.content import Content
from hiersum.model.work import Executor
from hiersum.topics.affinity import Affinity, affinity
from hiersum.topics.categories import Category, categories_of
from hiersum.topics.copies import originals
from hiersum.topics.graph import LinkGraph
from hiersum.urls import stem


@dataclass(frozen=True)
class Corpus:
    pages: Sequence[Content]
    graph: LinkGraph
    """Of the whole site, with the listings that stand outside the tree."""
    executor: Executor

    def page(self, url: str) -> Content:
        return self.graph.page(url)

    def part(self, urls: Iterable[str]) -> "Corpus":
        """Some of the pages, to be compared only with each other."""
        return Corpus([self.page(url) for url in sorted(set(urls))], self.graph, self.executor)

    @cached_property
    def urls(self) -> frozenset[str]:
        return frozenset(page.url for page in self.pages)

    @cached_property
    def by_stem(self) -> Mapping[str, Content]:
        lists = (page for page in self.graph.pages if page.kind == "listing")
        return {stem(page.url): page for page in (*lists, *self.pages)}

    @cached_property
    def originals(self) -> Mapping[str, str]:
        return originals(self.pages, self.graph)

    @cached_property
    def affinity(self) -> Affinity:
        return affinity(self.pages, self.originals, self.graph, self.executor)

    @cached_property
    def categories(self) -> Sequence[Category]:
        return categories_of(self.graph, self.pages, self.urls)

    @cached_property
    def category_heads(self) -> frozenset[str]:
        """The hubs among our pages that head a category."""
        return self.urls.intersection(category.url for category in self.categories)

"""A topic before it has words: which pages, and which topics below it."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

ROOT_ID = "t0"


@dataclass(eq=False)
class Group:
    """Pages are URLs. Only the topics package changes a group."""

    pages: list[str] = field(default_factory=list)
    children: list[Group] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    """Pages that stay in this very group: its hub."""
    heading: str = ""
    """What the site calls this group, if it is one of the site's own sections or categories."""
    origin: Literal["", "section", "category", "document"] = ""
    """Which of these the site's authors made it. Empty if it was found by clustering."""
    url: str | None = None
    """The hub or listing that heads it."""
    language: str = ""
    """Set on a branch of translations."""
    id: str = ""
    settled: bool = False
    """Whether it is divided as it should be, unless a limit says otherwise."""

    @property
    def own(self) -> list[str]:
        return self.anchors + self.pages

    @property
    def urls(self) -> list[str]:
        return [url for group in self.walk() for url in group.own]

    @property
    def size(self) -> int:
        return sum(len(group.anchors) + len(group.pages) for group in self.walk())

    def walk(self) -> Iterator[Group]:
        """This group and all below it, parents first."""
        waiting = [self]
        while waiting:
            yield (group := waiting.pop())
            waiting += reversed(group.children)

    def homes(self) -> dict[str, Group]:
        """The group that each page stands in."""
        return {url: group for group in self.walk() for url in group.own}

    def restricted(self, urls: Container[str]) -> Group:
        """A copy with only these pages."""
        return replace(
            self,
            pages=[url for url in self.pages if url in urls],
            anchors=[url for url in self.anchors if url in urls],
            children=[child.restricted(urls) for child in self.children],
        )

    def remove(self, url: str) -> None:
        (self.anchors if url in self.anchors else self.pages).remove(url)

    def absorb(self, child: Group) -> None:
        """Put what a child holds in its place."""
        self.children.remove(child)
        self.children += child.children
        self.pages += child.own

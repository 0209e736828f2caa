"""A topic before it has words: which pages, and which topics below it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(eq=False)
class Group:
    """Pages are URLs. Only the topics package changes a group."""

    pages: list[str] = field(default_factory=list)
    children: list[Group] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    """Pages that stay in this very group: its hub, and those that the user pinned."""
    heading: str = ""
    """What the site calls this group, if it is one of the site's own sections."""
    url: str | None = None
    """The hub or listing that heads it."""
    language: str = ""
    """Set on a branch of translations."""
    id: str = ""
    settled: bool = False
    """Whether it is divided as it should be, unless a limit says otherwise."""
    protected: bool = False
    """The user has renamed it or pinned pages to it, so it must last."""

    @property
    def own(self) -> list[str]:
        return self.anchors + self.pages

    @property
    def urls(self) -> list[str]:
        return [url for group in self.walk() for url in group.own]

    @property
    def size(self) -> int:
        return len(self.anchors) + len(self.pages) + sum(child.size for child in self.children)

    def walk(self) -> Iterator[Group]:
        """This group and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def homes(self) -> dict[str, Group]:
        """The group that each page stands in."""
        return {url: group for group in self.walk() for url in group.own}

    def absorb(self, child: Group) -> None:
        """Put what a child holds in its place."""
        self.children.remove(child)
        self.children += child.children
        self.pages += child.own

"""What grouping is told of the last build, and what it leaves for the next."""

from collections.abc import Container, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from hiersum.model.group import Group
from hiersum.model.tree import Topic


class Node(NamedTuple):
    """A topic without its words."""

    pages: tuple[str, ...]
    children: tuple[str, ...]
    url: str | None


class Absence(NamedTuple):
    """Pages that a topic has lost, and where it stood."""

    pages: tuple[str, ...]
    above: tuple[str, ...]
    """The ids of its ancestors, the parent first."""
    url: str | None
    builds: int = 0


class Memory(Struct, frozen=True):
    """What the published tree does not show. Stored data: a new field needs a default."""

    uncorrected: dict[str, Node] = {}
    """By id, the topics that corrections have changed, as they would be without them."""
    absences: dict[str, Absence] = {}
    followers: dict[str, str] = {}
    """The pages that joined a user's topic by themselves, each with the pin that drew it."""
    named: tuple[str, ...] = ()
    """The topics that the corrections named."""

    def readdressed(self, former_urls: Mapping[str, str]) -> "Memory":
        now = {old: new for new, old in former_urls.items()}
        followers = {now.get(url, url): now.get(pin, pin) for url, pin in self.followers.items()}
        return Memory(self.uncorrected, self.absences, followers, self.named)


@dataclass(frozen=True)
class Past:
    root: Group | None = None
    """The last tree, without the user's corrections."""
    next_id: int = 1
    churn: Mapping[str, int] = field(default_factory=dict)
    """By topic id, the pages that have come or gone since the topic was last divided."""
    rewritten: Set[str] = frozenset()
    """Pages whose text has changed so much that they must find their place again."""
    binding: bool = False
    """Whether its shape is kept. If not, only its ids are."""
    partial: bool = False
    """Whether so little has changed that only the touched topics need be looked at."""
    renaming: bool = False
    """Whether its names are given anew, as after an upgrade."""
    copies: Set[str] = frozenset()
    """The near-duplicates, which a partial update takes over."""
    published: Group | None = None
    """The last tree, with the corrections."""
    memory: Memory = field(default_factory=Memory)


def groups_of(
    root: Topic,
    uncorrected: Mapping[str, Node],
    former_urls: Mapping[str, str],
    outside: Container[str] = (),
) -> Group:
    """A published tree with its pages at today's addresses, and without those `outside`."""
    nodes = {
        t.id: Node(tuple(p.url for p in t.pages), tuple(c.id for c in t.children), t.url)
        for t in root.walk()
    } | dict(uncorrected)
    addresses = {old: new for new, old in former_urls.items()}
    # A chapter may take over the address of one that is gone.
    displaced = former_urls.keys() - addresses.keys()

    def group(id: str) -> Group:
        node = nodes[id]
        urls = (addresses.get(url, url) for url in node.pages if url not in displaced)
        children = [child for child in map(group, node.children) if child.size]
        own, head = [url for url in urls if url not in outside], node.url
        return Group(own, children, id=id, url=head and addresses.get(head, head), settled=True)

    return group(root.id)


def nodes_in(root: Group) -> Iterator[tuple[str, Node]]:
    for group in root.walk():
        yield group.id, Node(tuple(group.own), tuple(c.id for c in group.children), group.url)

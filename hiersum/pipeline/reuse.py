"""What a tree takes over from the last one. Nothing here does I/O."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from hiersum.model.group import Group
from hiersum.model.tree import Topic
from hiersum.options import Settings
from hiersum.pipeline.site import Site
from hiersum.topics.arrange import Past
from hiersum.workspace.history import Snapshot


@dataclass(frozen=True)
class Reuse:
    last: Snapshot
    keeps_shape: bool = False
    """If not, only the ids of its topics are taken over."""
    touched: Set[str] | None = None
    """The pages whose text may differ. None in a full build, which takes over no words."""
    rewritten: Set[str] = frozenset()
    """Pages whose text has changed so much that they must find their place again."""
    former_urls: Mapping[str, str] = field(default_factory=dict)

    def past(self, site: Site, settings: Settings) -> Past:
        """The last tree, with its pages at today's addresses, and only those that belong there."""
        addresses = {old: new for new, old in self.former_urls.items()}
        # A chapter may take over the address of one that is gone.
        displaced = self.former_urls.keys() - addresses.keys()
        outside = {p.url for p in site.pages if p.kind in ("listing", "utility")} - {*settings.pin}

        def group_of(topic: Topic) -> Group:
            urls = (addresses.get(p.url, p.url) for p in topic.pages if p.url not in displaced)
            children = [child for child in map(group_of, topic.children) if child.size]
            own, head = [url for url in urls if url not in outside], topic.url
            return Group(
                own, children, id=topic.id, url=head and addresses.get(head, head), settled=True
            )

        return Past(
            root=group_of(self.last.root),
            next_id=self.last.next_id,
            churn=self.last.churn,
            rewritten=self.rewritten,
            binding=self.keeps_shape,
            partial=self.touched is not None,
            copies=frozenset(self.last.copies),
        )

    def kept_topics(self, root: Group) -> dict[str, Topic]:
        """The topics whose words stand: they hold what they held, and their quotations are true."""
        if (touched := self.touched) is None:
            return {}
        old, home = {topic.id: topic for topic in self.last.root.walk()}, root.homes()
        parent = {child: group for group in root.walk() for child in group.children}

        def holds(group: Group, url: str) -> bool:
            place = home.get(url)
            while place and place is not group:
                place = parent.get(place)
            return place is group and url not in touched

        def stands(topic: Topic, group: Group) -> bool:
            return (
                {page.url for page in topic.pages} == set(group.own)
                and touched.isdisjoint(group.own)
                and {child.id for child in topic.children} == {child.id for child in group.children}
                and all(holds(group, quote.url) for quote in (topic.label, *topic.summary))
            )

        return {g.id: old[g.id] for g in root.walk() if g.id in old and stands(old[g.id], g)}

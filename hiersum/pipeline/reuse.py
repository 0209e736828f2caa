"""What a tree takes over from the last one. Nothing here does I/O."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from hiersum.model.group import Group
from hiersum.model.tree import Topic
from hiersum.pipeline.site import Site
from hiersum.topics.past import Past, groups_of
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

    def past(self, site: Site, naming: str) -> Past:
        root, memory, moved = self.last.root, self.last.memory, self.former_urls
        outside = {page.url for page in site.pages if page.kind in ("listing", "utility")}
        return Past(
            root=groups_of(root, memory.uncorrected, moved, outside),
            published=groups_of(root, {}, moved),
            memory=memory.readdressed(moved),
            next_id=self.last.next_id,
            churn=self.last.churn,
            rewritten=self.rewritten,
            binding=self.keeps_shape,
            partial=self.touched is not None,
            renaming=self.last.naming != naming,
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

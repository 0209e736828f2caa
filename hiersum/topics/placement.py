"""Finding each new page a place in the old tree."""

from collections import defaultdict
from collections.abc import Sequence, Set

from hiersum.model.group import Group
from hiersum.topics.corpus import Corpus
from hiersum.topics.limits import MAX_CHILDREN, MAX_DEPTH, MAX_OWN_PAGES, MIN_PAGES

NEWBORN_SHARE = 0.75
"""A group with this share of new pages is a new topic. Lower, and old subjects get a second one."""
SAME_SECTION = 0.75
"""The overlap at which a topic takes a section's new hub. Lower, and it heads strangers."""


class Placer:
    """It reads a fresh tree of the new pages and the old ones that they were compared with."""

    def __init__(self, root: Group, context: Corpus, gained: Set[str]) -> None:
        """Pages that are `gained` go only where there is room, so that no old page must move."""
        self.root, self.context, self.gained = root, context, gained
        self.home = {url: group for url, group in root.homes().items() if url in context.urls}
        self.members = {g: context.urls.intersection(g.urls) for g in root.walk()}
        self.depth = {root: 0}
        for group in root.walk():
            self.depth |= dict.fromkeys(group.children, self.depth[group] + 1)
        headed = defaultdict(list)
        for group in root.walk():
            headed[group.url].append(group)
        self.filed_under: dict[str, list[Group]] = defaultdict(list)
        for category in context.categories:
            for url in category.pages.difference(self.home) if category.url else ():
                self.filed_under[url] += headed[category.url]

    def place(self, fresh: Group, fallback: Group) -> None:
        """Put each new page with the old pages that the fresh tree has beside it."""
        known = {url for url in fresh.urls if url in self.home}
        around = self.most_nearly(known, fallback)
        beside = [url for url in fresh.own if url in self.home] or sorted(known)
        for url in (url for url in fresh.own if url not in self.home):
            if url == fresh.url and not around.url and self.overlap(around, known) >= SAME_SECTION:
                around.url = url
                around.anchors.insert(0, url)
            else:
                self.home_for(url, beside, fallback).pages.append(url)
        for child in fresh.children:
            new = {url for url in child.urls if url not in self.home}
            least = min(MIN_PAGES, child.size) if child.origin else MIN_PAGES
            if len(new) >= max(least, NEWBORN_SHARE * child.size) and not self.is_filed(child, new):
                self.with_room(around, new).children.append(child.restricted(new))
            elif new:
                self.place(child, around)

    def is_filed(self, group: Group, new: Set[str]) -> bool:
        """Whether a category that is a topic already claims a group that we found ourselves."""
        claims = (topic for url in new for topic in self.filed_under[url])
        return any(not group.origin or topic.url == group.url for topic in claims)

    def home_for(self, url: str, beside: Sequence[str], fallback: Group) -> Group:
        """The topic of the closest page: in one of its categories, if any is a topic."""
        if topics := self.filed_under[url]:
            fallback = max(topics, key=lambda topic: topic.size)
            filed = [other for other in beside if any(other in self.members[t] for t in topics)]
            beside = filed or sorted(self.members[fallback])
        if url in self.gained:
            choices = beside, self.members[fallback], self.home
            roomy = (sorted(o for o in urls if self.has_room(self.home[o])) for urls in choices)
            beside = next(filter(None, roomy), beside)
        closeness = self.context.affinity.to(url, beside)
        return self.home[beside[closeness.index(max(closeness))]] if beside else fallback

    def has_room(self, topic: Group) -> bool:
        return len(topic.own) < MAX_OWN_PAGES and not (topic is self.root and topic.children)

    def with_room(self, topic: Group, new: Set[str]) -> Group:
        """This topic or, if it is full, the closest below it. Else they would be gathered anew."""
        while len(topic.children) >= MAX_CHILDREN and self.depth[topic] + 1 < MAX_DEPTH:
            old = [child for child in topic.children if child in self.members and not child.origin]
            if not old:
                break
            sums, _ = self.context.affinity.between([new, *(self.members[c] for c in old)])
            if not (pull := sums[[0]].toarray()[0, 1:]).any():
                break
            topic = old[pull.argmax()]
        return topic

    def most_nearly(self, urls: Set[str], topic: Group) -> Group:
        """The topic, at or below this one, that is most nearly these pages."""
        while closer := [
            c for c in topic.children if self.overlap(c, urls) > self.overlap(topic, urls)
        ]:
            topic = closer[0]
        return topic

    def overlap(self, topic: Group, urls: Set[str]) -> float:
        members = self.members.get(topic, frozenset())
        shared = len(members & urls)
        return shared / (len(members) + len(urls) - shared or 1)

"""How two trees of one site differ."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set

from hiersum.changes.records import PageChange, PageChanges, Regrouping, TopicChanges, TopicRef
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, Unplaced

Places = Mapping[str, tuple[str, str | None]]
"""Each page's title, and the id of its topic if it has one."""


def places(root: Topic, unplaced: Iterable[Unplaced]) -> Places:
    placed = {page.url: (page.title, topic.id) for topic in root.walk() for page in topic.pages}
    left = {page.url: (page.title, None) for page in unplaced if page.code != Reason.OMITTED}
    return {**left, **placed}


def page_changes(
    old: Places, new: Places, edited: Set[str], former_urls: Mapping[str, str]
) -> PageChanges:
    """A page at a new address is added there, and removed at the old one."""
    origins = {url: was for url, was in former_urls.items() if url in new and was in old}
    # One chapter may take over the URL of another.
    lasting = (old.keys() & new.keys()) - origins.keys() - set(origins.values())

    def lasted(urls: Iterable[str]) -> tuple[PageChange, ...]:
        return tuple(PageChange(url, *new[url], old[url][1]) for url in sorted(urls))

    def added(url: str) -> PageChange:
        if url in origins:
            return PageChange(url, *new[url], None, former_url=origins[url])
        return PageChange(url, *new[url], None)

    removed = sorted(old.keys() - lasting)
    return PageChanges(
        added=tuple(map(added, sorted(new.keys() - lasting))),
        removed=tuple(PageChange(url, old[url][0], None, old[url][1]) for url in removed),
        edited=lasted(lasting & edited),
        moved=lasted(url for url in lasting if old[url][1] != new[url][1]),
    )


def topic_changes(old: Topic | None, new: Topic, moved: Iterable[PageChange]) -> TopicChanges:
    """A topic split if its pages founded new topics, and merged if one other took most of them."""
    before = {topic.id: topic for topic in old.walk()} if old else {}
    after = {topic.id: topic for topic in new.walk()}
    flows = Counter((page.former_topic, page.topic) for page in moved)
    founded: dict[str, list[TopicRef]] = {}
    for (source, target), pages in flows.items():
        if source and target and target not in before and pages > len(after[target].pages) / 2:
            founded.setdefault(source, []).append(_ref(after[target]))
    split = {id: into for id, into in founded.items() if id in after or len(into) > 1}
    vanished = before.keys() - after.keys() - split.keys()
    merged = [
        Regrouping(source, before[source].name, (_ref(after[target]),))
        for (source, target), pages in flows.items()
        if source and target and source in vanished and pages > len(before[source].pages) / 2
    ]
    return TopicChanges(
        new=tuple(_ref(topic) for topic in after.values() if topic.id not in before),
        gone=tuple(_gone_from(old, after.keys(), new.id)) if old else (),
        split=tuple(Regrouping(id, before[id].name, tuple(into)) for id, into in split.items()),
        merged=tuple(merged),
    )


def _gone_from(topic: Topic, standing: Set[str], parent: str) -> Iterator[TopicRef]:
    if topic.id not in standing:
        yield TopicRef(topic.id, topic.name, parent)
    for child in topic.children:
        yield from _gone_from(child, standing, topic.id if topic.id in standing else parent)


def _ref(topic: Topic) -> TopicRef:
    return TopicRef(topic.id, topic.name)

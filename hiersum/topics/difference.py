"""How two trees of one site differ."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set

from hiersum.model.changes import PageChange, PageChanges, Regrouping, TopicChanges, TopicRef
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, Unplaced

Places = Mapping[str, tuple[str, str | None]]
"""Each page's title, and the id of its topic if it has one."""


def places(root: Topic, unplaced: Iterable[Unplaced]) -> Places:
    placed = {page.url: (page.title, topic.id) for topic in root.walk() for page in topic.pages}
    left = {page.url: (page.title, None) for page in unplaced if page.code != Reason.OMITTED}
    return {**left, **placed}


def page_changes(old: Places, new: Places, edited: Set[str]) -> PageChanges:
    def changes(urls: Iterable[str]) -> tuple[PageChange, ...]:
        absent = ("", None)
        return tuple(
            PageChange(
                url=url,
                title=(new.get(url) or old[url])[0],
                topic=new.get(url, absent)[1],
                former_topic=old.get(url, absent)[1],
            )
            for url in sorted(urls)
        )

    lasting = old.keys() & new.keys()
    return PageChanges(
        added=changes(new.keys() - lasting),
        removed=changes(old.keys() - lasting),
        edited=changes(lasting & edited),
        moved=changes(url for url in lasting if old[url][1] != new[url][1]),
    )


def topic_changes(old: Topic | None, new: Topic, moved: Iterable[PageChange]) -> TopicChanges:
    """A topic split if its pages founded new topics, and merged if one other took most of them."""
    before = {topic.id: topic for topic in old.walk()} if old else {}
    after = {topic.id: topic for topic in new.walk()}
    flows = Counter((page.former_topic, page.topic) for page in moved)
    founded: dict[str, list[TopicRef]] = {}
    for (source, target), pages in flows.items():
        if source and target and target not in before and pages > len(after[target].pages) / 2:
            founded.setdefault(source, []).append(ref(after[target]))
    split = {id: into for id, into in founded.items() if id in after or len(into) > 1}
    vanished = before.keys() - after.keys() - split.keys()
    merged = [
        Regrouping(source, before[source].name, (ref(after[target]),))
        for (source, target), pages in flows.items()
        if source and target and source in vanished and pages > len(before[source].pages) / 2
    ]
    return TopicChanges(
        new=tuple(ref(topic) for topic in after.values() if topic.id not in before),
        gone=tuple(ref(topic) for topic in before.values() if topic.id not in after),
        split=tuple(Regrouping(id, before[id].name, tuple(into)) for id, into in split.items()),
        merged=tuple(merged),
    )


def ref(topic: Topic) -> TopicRef:
    return TopicRef(topic.id, topic.name)

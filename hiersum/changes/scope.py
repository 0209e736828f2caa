"""The changes that concern one part of a tree."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from hiersum.changes.records import (
    Changes,
    PageChange,
    PageChanges,
    Regrouping,
    SharedChanges,
    TopicChanges,
    TopicNews,
)
from hiersum.model.tree import Topic, urls_in


def within(
    changes: Changes,
    root: Topic,
    shown: Topic,
    later: Iterable[Changes] = (),
    hidden: Callable[[str], bool] = lambda url: False,
) -> Changes:
    """The changes of `shown`, a subtree of `root` that may be cut to a depth, in its topics' ids.

    What happened in a topic that is cut off, or gone, is told of the nearest one above it. Where
    `root` is newer than `changes`, the `later` ones tell of the topics that have gone since.
    No page whose URL is `hidden` is named.
    """
    is_whole, names = shown.id == root.id, {topic.id: topic.name for topic in shown.walk()}
    homes = homes_of(root, shown, [changes, *later])

    def home(topic: str | None) -> str | None:
        return homes.get(topic, shown.id if is_whole else None) if topic else None

    def ours(pages: Iterable[PageChange]) -> tuple[PageChange, ...]:
        told = (replace(p, topic=home(p.topic), former_topic=home(p.former_topic)) for p in pages)
        return tuple(
            p for p in told if (is_whole or p.topic or p.former_topic) and not hidden(p.url)
        )

    def regrouped(events: Iterable[Regrouping]) -> tuple[Regrouping, ...]:
        return tuple(event for event in events if all(part.id in names for part in event.into))

    pages, topics = changes.pages, changes.topics
    leaves = {topic.id for topic in shown.walk() if not topic.children}
    cut = {topic.id for topic in root.walk() if topic.children and topic.id in leaves}
    uncut = names.keys() - cut
    return replace(
        changes,
        pages=PageChanges(
            added=ours(pages.added),
            removed=ours(pages.removed),
            edited=ours(pages.edited),
            moved=tuple(page for page in ours(pages.moved) if page.topic != page.former_topic),
        ),
        topics=TopicChanges(
            new=tuple(topic for topic in topics.new if topic.id in names),
            gone=tuple(topic for topic in topics.gone if home(topic.id) in uncut),
            split=regrouped(topics.split),
            merged=regrouped(topics.merged),
            changed=tuple(_gathered(topics.changed, home, names, hidden)),
        ),
        shared=_shared_by(changes.shared, None if is_whole else urls_in(shown), hidden),
    )


def homes_of(root: Topic, shown: Topic, history: Iterable[Changes]) -> dict[str, str]:
    """For each topic at or below `shown`, standing or gone, the one that it is shown as."""
    homes = {topic.id: topic.id for topic in shown.walk()}
    edges = [(child.id, topic.id) for topic in root.walk() for child in topic.children]
    for changes in sorted(history, key=lambda changes: -changes.run):
        edges += [(topic.id, topic.parent) for topic in changes.topics.gone if topic.parent]
    for child, parent in edges:
        if parent in homes:
            homes.setdefault(child, homes[parent])
    return homes


def _gathered(
    news: Iterable[TopicNews],
    home: Callable[[str], str | None],
    names: Mapping[str, str],
    hidden: Callable[[str], bool],
) -> Iterator[TopicNews]:
    parts: dict[str, list[TopicNews]] = {}
    for topic in news:
        if id := home(topic.id):
            parts.setdefault(id, []).append(topic)
    for id, topics in parts.items():
        added, removed, edited = (
            tuple(url for topic in topics for url in getattr(topic, kind) if not hidden(url))
            for kind in ("added", "removed", "edited")
        )
        quotes = tuple(q for topic in topics for q in topic.summary if not hidden(q.url))
        if added or removed or edited:
            yield TopicNews(id, names[id], added, removed, edited, quotes)


def _shared_by(
    shared: SharedChanges, pages: set[str] | None, hidden: Callable[[str], bool]
) -> SharedChanges:
    """The part that touched these pages, or any. A sample's count is scaled with the sample."""
    entries = []
    for entry in shared.diff:
        urls = [url for url in entry.urls if (pages is None or url in pages) and not hidden(url)]
        if urls:
            count = round(entry.pages * len(urls) / len(entry.urls))
            entries.append(replace(entry, pages=count, urls=tuple(urls)))
    return SharedChanges(tuple(entries), shared.omitted if entries and pages is None else 0)

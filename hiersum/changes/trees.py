"""How two trees of one site differ."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import UNSET

from hiersum.changes.edits import Edits
from hiersum.changes.pages import described, opening_of
from hiersum.changes.records import PageChange, PageChanges, Regrouping, TopicChanges, TopicRef
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, Unplaced, urls_in
from hiersum.urls import matches

NO_NEWS = (Reason.LISTING, Reason.UTILITY, Reason.COPY)
Places = Mapping[str, tuple[str, str | None]]
"""Each page's title, and the id of its topic if it has one."""


@dataclass(frozen=True)
class Edition:
    """A tree, and what it was built from."""

    root: Topic
    unplaced: Sequence[Unplaced]
    versions: Mapping[str, str]
    reading: str
    """The key of the way in which its pages were read."""
    omit: Sequence[str]
    corrected: Sequence[str]
    """The pages and topics that differ from the last tree's only by a correction of the user's."""

    @cached_property
    def places(self) -> Places:
        placed = {p.url: (p.title, topic.id) for topic in self.root.walk() for p in topic.pages}
        left = {
            page.url: (page.title, None) for page in self.unplaced if page.code != Reason.OMITTED
        }
        return {**left, **placed}


def tree_changes(
    old: Edition | None, new: Edition, edits: Edits
) -> tuple[PageChanges, TopicChanges]:
    if old is None:
        return page_changes({}, new.places, set(), {}), _topic_changes(None, new.root, ())
    pages = page_changes(old.places, new.places, edits.pages.keys(), edits.former_urls)
    if is_reread := old.reading != new.reading or edits.is_redrawn:
        pages = _without_rereading(pages, old.versions, new.versions)
    corrected = set(new.corrected)
    moved = tuple(page for page in pages.moved if page.url not in corrected)
    topics = _topic_changes(old.root, new.root, moved)
    came, went = (tuple(t for t in ts if t.id not in corrected) for ts in (topics.new, topics.gone))
    pages, topics = replace(pages, moved=moved), replace(topics, new=came, gone=went)

    def marked(
        found: Iterable[PageChange], side: Edition, other: Edition
    ) -> tuple[PageChange, ...]:
        minor = {page.url for page in side.unplaced if page.code in NO_NEWS}
        return tuple(
            replace(page, bookkeeping=True)
            if page.url in minor
            or any(
                url in edits.left_out or matches(url, other.omit)
                for url in {page.url, page.url.partition("#")[0]}
            )
            else page
            for page in found
        )

    pages = replace(
        pages, added=marked(pages.added, new, old), removed=marked(pages.removed, old, new)
    )
    return pages, _with_a_cause(topics, pages, old.root, new.root) if is_reread else topics


def with_diffs(pages: PageChanges, edits: Edits, old: Places) -> PageChanges:
    """Each edited page with its diff, and each removed one with its text."""

    def told(page: PageChange) -> PageChange:
        if not (edit := edits.pages.get(page.url)):
            return page
        # A page with no title of its own has its first heading for one.
        title = old.get(page.former_url or page.url, ("",))[0]
        is_retitled = edit.former_title or any(entry.was == title for entry in edit.diff)
        former = (title or edit.former_title) if is_retitled and title != page.title else None
        return replace(page, diff=edit.diff, omitted=edit.omitted, former_title=former or UNSET)

    def recalled(page: PageChange) -> PageChange:
        if page.bookkeeping or page.url not in edits.former_texts:
            return page
        blocks, language = edits.former_texts[page.url]
        return described(replace(page, former_text=opening_of(blocks)), blocks, language)

    added, edited = tuple(map(told, pages.added)), tuple(map(told, pages.edited))
    return PageChanges(added, tuple(map(recalled, pages.removed)), edited, pages.moved)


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


def _without_rereading(
    pages: PageChanges, old: Mapping[str, str], new: Mapping[str, str]
) -> PageChanges:
    """Leave out what an upgrade or a new selector did to bodies whose versions are the same."""

    def is_touched(page: PageChange) -> bool:
        body = page.url if page.url in old or page.url in new else page.url.partition("#")[0]
        return old.get(body) != new.get(body)

    written = {page.url for page in pages.edited}
    return PageChanges(
        added=tuple(filter(is_touched, pages.added)),
        removed=tuple(filter(is_touched, pages.removed)),
        edited=pages.edited,
        moved=tuple(page for page in pages.moved if page.url in written),
    )


def _with_a_cause(topics: TopicChanges, pages: PageChanges, old: Topic, new: Topic) -> TopicChanges:
    """Only the topics that came or went with pages that are reported."""

    def caused(found: Iterable[TopicRef], root: Topic, *causes: PageChange) -> tuple[TopicRef, ...]:
        by_id, urls = {topic.id: topic for topic in root.walk()}, {page.url for page in causes}
        return tuple(topic for topic in found if not urls.isdisjoint(urls_in(by_id[topic.id])))

    return replace(
        topics,
        new=caused(topics.new, new, *pages.added, *pages.moved),
        gone=caused(topics.gone, old, *pages.removed, *pages.moved),
    )


def _topic_changes(old: Topic | None, new: Topic, moved: Iterable[PageChange]) -> TopicChanges:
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

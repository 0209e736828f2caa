"""What a run changed: its pages and topics, with what matters most first."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from msgspec import UNSET

from hiersum.changes.diffs import Edit, size_of
from hiersum.changes.records import Changes, PageChange, PageChanges, TopicChanges, TopicRef
from hiersum.changes.topics import Places, page_changes, places, topic_changes
from hiersum.model.tree import Topic, urls_in
from hiersum.pipeline.edits import Edition, Edits
from hiersum.pipeline.news import topic_news
from hiersum.pipeline.site import Site

IMPORTANCE_POWER = 0.5
"""At 1, a comma on the home page outranks a new chapter; at 0, the pricing page is any page."""
REMOVAL_SIZE = 8
"""A removed page weighs as much as 2**8 characters of new text: between a line and a page."""
CHARACTERS_PER_WORD = 6
"""To size a new page from its count of words, without loading it."""


def changes_between(
    before: Edition | None, after: Edition, edits: Edits, heading: Changes, site: Site
) -> Changes:
    new = after.snapshot
    new_places = places(new.root, new.unplaced)
    if before is None:
        pages = page_changes({}, new_places, set(), {})
        return replace(heading, pages=pages, topics=topic_changes(None, new.root, ()))
    old = before.snapshot
    old_places = places(old.root, old.unplaced)
    is_reread = old.reading != new.reading or edits.is_redrawn
    pages = page_changes(old_places, new_places, edits.pages.keys(), edits.former_urls)
    if is_reread:
        pages = _without_rereading(pages, before, after)
    corrected = set(new.corrected)
    pages = replace(pages, moved=tuple(p for p in pages.moved if p.url not in corrected))
    topics = topic_changes(old.root, new.root, pages.moved)
    came, went = (tuple(t for t in ts if t.id not in corrected) for ts in (topics.new, topics.gone))
    topics = replace(topics, new=came, gone=went)
    if is_reread:
        topics = _with_a_cause(topics, pages, old.root, new.root)
    pages = with_diffs(pages, edits.pages, {} if is_reread else old_places)
    weight = _weigher(edits, site)
    pages = PageChanges(
        *(tuple(sorted(kind, key=weight, reverse=True)) for kind in vars(pages).values())
    )
    names = {topic.id: topic.name for root in (old.root, new.root) for topic in root.walk()}
    changed = topic_news(pages, edits.pages, names, site, weight)
    return replace(
        heading, pages=pages, topics=replace(topics, changed=changed), shared=edits.shared
    )


def _without_rereading(pages: PageChanges, before: Edition, after: Edition) -> PageChanges:
    """Leave out what an upgrade or a new setting did, and the site did not."""
    old, new = before.versions, after.versions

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


def with_diffs(pages: PageChanges, edits: Mapping[str, Edit], old: Places) -> PageChanges:
    def told(page: PageChange) -> PageChange:
        if not (edit := edits.get(page.url)):
            return page
        # A page with no title of its own has its first heading for one.
        title = old.get(page.former_url or page.url, ("",))[0]
        is_retitled = edit.former_title or any(entry.was == title for entry in edit.diff)
        former = (title or edit.former_title) if is_retitled and title != page.title else None
        return replace(page, diff=edit.diff, omitted=edit.omitted, former_title=former or UNSET)

    return replace(
        pages, added=tuple(map(told, pages.added)), edited=tuple(map(told, pages.edited))
    )


def _weigher(edits: Edits, site: Site) -> Callable[[PageChange], float]:
    """The size of a change, times the importance of its page, which is 1 for an average one."""
    relocated = {*edits.former_urls, *edits.former_urls.values()}

    def weight(page: PageChange) -> float:
        content = site.by_url.get(page.url)
        if page.url in edits.pages:
            size = edits.pages[page.url].size
        elif page.url in relocated or bool(page.topic) == bool(page.former_topic):
            return 0  # It has only moved, or stands outside the tree.
        else:
            size = size_of(CHARACTERS_PER_WORD * content.words) if content else REMOVAL_SIZE
        importance = site.graph.importance[page.url] * len(site.pages) if content else 1
        return float(size * importance**IMPORTANCE_POWER)

    return weight

"""Parts of the changes: those of one topic, of some kinds or on a subject, and not the omitted."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import unquote

from msgspec import UNSET

from hiersum.changes.marks import LINK
from hiersum.changes.records import (
    SUMMARY_SENTENCES,
    AnyDifference,
    Changes,
    Difference,
    NewsKind,
    PageChange,
    PageChanges,
    Regrouping,
    SharedChanges,
    TopicChanges,
    TopicNews,
)
from hiersum.changes.weights import is_offer
from hiersum.model.tree import Topic, urls_in
from hiersum.plain import plain
from hiersum.urls import matches


@dataclass(frozen=True)
class Filter:
    """What a user asks to be told of. By default, everything."""

    topic: str | None = None
    kinds: Collection[str] = ()
    about: str | None = None

    def __str__(self) -> str:
        """For a heading, so that "no changes" is not read as true of the whole site."""
        asked = {"topic": self.topic, "kind": " or ".join(self.kinds), "about": self.about}
        told = ", ".join(f"{name} {value}" for name, value in asked.items() if value)
        return plain(f"(only {told})") if told else ""


def kinds_of(entry: Difference) -> tuple[NewsKind, ...]:
    """The more exact comes first: a plan that is offered is new, and has a price."""
    if entry.price and is_offer(entry):
        return "new" if entry.price.was is None else "removed", "price"
    return ("price",) if entry.price else ("text",)


def selected(changes: Changes, kinds: Collection[str], fits: Callable[[str], bool]) -> Changes:
    """The site's own changes of these kinds, or of any, whose text with its page's names `fits`."""

    def wanted(*found: str) -> bool:
        return not kinds or any(kind in kinds for kind in found)

    def entries(diff: Iterable[AnyDifference], page: str = "") -> tuple[AnyDifference, ...]:
        def text(entry: Difference) -> str:
            said = entry.context, entry.was, entry.now, "price" if entry.price else None
            return " ".join(filter(None, (page, *said)))

        return tuple(entry for entry in diff if wanted(*kinds_of(entry)) and fits(text(entry)))

    def names(page: PageChange) -> str:
        return f"{page.title} {unquote(page.url).rstrip('/').rpartition('/')[2]}"

    def edited(pages: Iterable[PageChange]) -> Iterator[PageChange]:
        for page in pages:
            diff = entries(page.diff or (), names(page))
            omitted = (page.omitted or 0) * (wanted("text") and fits(names(page)))
            if diff or omitted:
                yield replace(page, diff=diff, omitted=omitted)

    def entire(pages: Iterable[PageChange], kind: str) -> Iterator[PageChange]:
        for page in pages if wanted(kind) else ():
            text = (page.summary or page.former_text or ())[:SUMMARY_SENTENCES]
            if not page.bookkeeping and fits(" ".join((names(page), *text))):
                yield page

    relocated = tuple(edited(changes.pages.relocated))
    left = {page.former_url for page in relocated}
    pages = PageChanges(
        added=(*entire(changes.pages.new, "new"), *relocated),
        removed=(
            *entire(changes.pages.gone, "removed"),
            *(page for page in changes.pages.removed if page.url in left),
        ),
        edited=tuple(edited(changes.pages.edited)),
    )
    topics = (replace(topic, summary=()) for topic in _of_pages(changes.topics.changed, pages))
    shared = SharedChanges(entries(changes.shared.diff))
    return replace(
        changes, pages=pages, topics=TopicChanges(changed=(*topics,)), shared=shared, set_aside=()
    )


def at(changes: Changes, urls: Collection[str]) -> Changes:
    """The changes of the page, or the document, that has had these URLs."""
    found = _only(changes, lambda url: url in urls or url.partition("#")[0] in urls)
    return replace(found, topics=TopicChanges(changed=found.topics.changed))


def without(changes: Changes, omit: Sequence[str]) -> Changes:
    """With nothing of the omitted pages: no URL, no text, and no name of a topic that they left."""
    if not omit:
        return changes
    hides = cache(lambda url: matches(url, omit) or matches(url.partition("#")[0], omit))

    def unlinked(text: str | None) -> str | None:
        return text and LINK.sub(
            lambda link: " <an omitted page>" if hides(link[1]) else link[0], text
        )

    def cleaned(diff: Iterable[AnyDifference]) -> tuple[AnyDifference, ...]:
        return tuple(replace(e, was=unlinked(e.was), now=unlinked(e.now)) for e in diff)

    def told(page: PageChange) -> PageChange:
        if page.former_url and hides(page.former_url):
            return PageChange(page.url, page.title, page.topic, None)
        return replace(page, diff=cleaned(page.diff) if page.diff is not UNSET else UNSET)

    every = [page for kind in vars(changes.pages).values() for page in kind]
    theirs = {topic for p in every if hides(p.url) for topic in (p.topic, p.former_topic)}
    found = _only(changes, lambda url: not hides(url))
    topics, shared = found.topics, found.shared
    theirs -= {topic.id for topic in topics.changed}
    return replace(
        found,
        pages=PageChanges(*(tuple(map(told, kind)) for kind in vars(found.pages).values())),
        topics=TopicChanges(
            new=tuple(topic for topic in topics.new if topic.id not in theirs),
            gone=tuple(topic for topic in topics.gone if topic.id not in theirs),
            split=tuple(e for e in topics.split if theirs.isdisjoint(t.id for t in e.into)),
            merged=tuple(event for event in topics.merged if event.id not in theirs),
            changed=topics.changed,
        ),
        shared=replace(shared, diff=cleaned(shared.diff)),
        set_aside=tuple(
            replace(
                noise, entries=tuple(e for e in noise.entries if not (e.target and hides(e.target)))
            )
            for noise in found.set_aside
        ),
    )


def within(changes: Changes, root: Topic, shown: Topic, later: Iterable[Changes] = ()) -> Changes:
    """The changes of `shown`, a subtree of `root` that may be cut to a depth, in its topics' ids.

    What happened in a topic that is cut off, or gone, is told of the nearest one above it. Where
    `root` is newer than `changes`, the `later` ones tell of the topics that have gone since.
    """
    is_whole, names = shown.id == root.id, {topic.id: topic.name for topic in shown.walk()}
    homes = homes_of(root, shown, [changes, *later])

    def home(topic: str | None) -> str | None:
        return homes.get(topic, shown.id if is_whole else None) if topic else None

    def ours(pages: Iterable[PageChange]) -> tuple[PageChange, ...]:
        told = (replace(p, topic=home(p.topic), former_topic=home(p.former_topic)) for p in pages)
        return tuple(page for page in told if is_whole or page.topic or page.former_topic)

    def regrouped(events: Iterable[Regrouping]) -> tuple[Regrouping, ...]:
        return tuple(event for event in events if all(part.id in names for part in event.into))

    pages, topics = changes.pages, changes.topics
    leaves = {topic.id for topic in shown.walk() if not topic.children}
    uncut = names.keys() - {t.id for t in root.walk() if t.children and t.id in leaves}
    moved = tuple(page for page in ours(pages.moved) if page.topic != page.former_topic)
    return replace(
        changes if is_whole else _only(changes, urls_in(shown).__contains__),
        pages=PageChanges(ours(pages.added), ours(pages.removed), ours(pages.edited), moved),
        topics=TopicChanges(
            new=tuple(topic for topic in topics.new if topic.id in names),
            gone=tuple(topic for topic in topics.gone if home(topic.id) in uncut),
            split=regrouped(topics.split),
            merged=regrouped(topics.merged),
            changed=tuple(_gathered(topics.changed, home, names)),
        ),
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
    news: Iterable[TopicNews], home: Callable[[str], str | None], names: Mapping[str, str]
) -> Iterable[TopicNews]:
    homes: dict[str, TopicNews] = {}
    for topic in news:
        if id := home(topic.id):
            so_far = homes.get(id, TopicNews(id, names[id], (), (), (), ()))
            parts = ("added", "removed", "edited", "summary")
            homes[id] = replace(
                so_far, **{p: getattr(so_far, p) + getattr(topic, p) for p in parts}
            )
    return homes.values()


def _only(changes: Changes, keeps: Callable[[str], bool]) -> Changes:
    """Those of some pages. A count is scaled with the sample that it has."""
    kinds = vars(changes.pages).values()
    pages = PageChanges(*(tuple(page for page in kind if keeps(page.url)) for kind in kinds))
    shared = tuple(
        replace(entry, pages=round(entry.pages * len(urls) / len(entry.urls)), urls=urls)
        for entry in changes.shared.diff
        if (urls := tuple(filter(keeps, entry.urls)))
    )
    set_aside = tuple(
        replace(noise, count=round(noise.count * len(kept) / len(noise.entries)), entries=kept)
        for noise in changes.set_aside
        if (kept := tuple(entry for entry in noise.entries if keeps(entry.url)))
    )
    return replace(
        changes,
        pages=pages,
        topics=replace(changes.topics, changed=tuple(_of_pages(changes.topics.changed, pages))),
        shared=SharedChanges(
            shared, changes.shared.omitted * (len(shared) == len(changes.shared.diff))
        ),
        set_aside=set_aside,
    )


def _of_pages(news: Iterable[TopicNews], pages: PageChanges) -> Iterator[TopicNews]:
    urls = {page.url for page in (*pages.added, *pages.removed, *pages.edited)}
    for topic in news:
        kinds = topic.added, topic.removed, topic.edited
        added, removed, edited = (tuple(url for url in kind if url in urls) for kind in kinds)
        if added or removed or edited:
            quotes = tuple(quote for quote in topic.summary if quote.url in urls)
            yield TopicNews(topic.id, topic.name, added, removed, edited, quotes)

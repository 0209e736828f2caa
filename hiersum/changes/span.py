"""Joining the changes of several runs into those of the whole span. It needs none of the pages."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from math import log2
from typing import TypeVar

from msgspec import UNSET

from hiersum.changes.records import (
    BETWEEN_CELLS,
    MAX_SET_ASIDE,
    SUMMARY_SENTENCES,
    AnyDifference,
    Changes,
    Difference,
    NoiseReason,
    PageChange,
    PageChanges,
    Regrouping,
    SetAside,
    SharedChanges,
    TopicChanges,
    TopicNews,
    TopicRef,
)
from hiersum.model.tree import Quote

PRICE_FACTOR = 4
"""How much more a diff weighs if it has a new price. Lower, and longer diffs come before it."""

Item = TypeVar("Item")


@dataclass
class PageHistory:
    """What became of one page. `first` and `last` are None where it was not on the site."""

    first: PageChange | None
    last: PageChange | None = None
    diff: list[Difference] = field(default_factory=list)
    omitted: int = 0
    edits: int = 0
    """How many runs changed its text, or may have."""
    arrival: PageChange | None = None
    removal: PageChange | None = None
    """The records of its coming and going, which have some of its text."""
    texts: set[str | None] | None = field(default_factory=set)
    """Every `was` and `now` on the way, or None if some are unknown."""
    quotes: list[str] = field(default_factory=list)
    weight: float = 0

    @property
    def needs_recheck(self) -> bool:
        """Whether comparing its first version with its last would tell more."""
        is_untold = bool(self.omitted) and not self.diff
        return bool(self.first and self.last) and (self.edits > 1 or is_untold)

    def take(self, page: PageChange, weight: float) -> None:
        self.last, diff = page, page.diff or ()
        if page.former_title and self.first and not self.edits:
            self.first = replace(self.first, title=page.former_title)
        self.diff, self.edits = composed(self.diff, diff), self.edits + bool(diff)
        self.omitted += page.omitted or 0
        if self.texts is not None:
            sides = (text for entry in diff for text in (entry.was, entry.now) if text)
            self.texts = None if page.omitted else self.texts.union(sides)
        self.quotes = [q for q in self.quotes if not any(q in (entry.was or "") for entry in diff)]
        self.arrival = self.arrival and _updated(self.arrival, diff)
        self.weight = max(self.weight, weight)


def _updated(new: PageChange, diff: Sequence[Difference]) -> PageChange:
    """A new page's sentences and price, as later edits have left them."""
    ends = {(entry.was or "").rpartition(BETWEEN_CELLS)[2]: entry.now or "" for entry in diff}

    def today(text: str) -> str:
        return ends[text].rpartition(BETWEEN_CELLS)[2] if text in ends else text

    summary = tuple(filter(None, map(today, new.summary))) if new.summary else new.summary
    return replace(new, summary=summary, offer=today(new.offer or "") or UNSET)


def _size_of(page: PageChange) -> float:
    diff = page.diff or ()
    return log2(4 + len(diff)) * (PRICE_FACTOR if any(entry.price for entry in diff) else 1)


def _weighed(items: Sequence[Item], size: Callable[[Item], float]) -> Iterator[tuple[Item, float]]:
    """A run knew its pages' importance, so each item weighs as much as any that it put later."""
    weights = list(accumulate(map(size, reversed(items)), max))
    return zip(items, reversed(weights), strict=True)


def composed(
    earlier: Sequence[AnyDifference], later: Iterable[AnyDifference]
) -> list[AnyDifference]:
    """A to B and then B to C is A to C. What was undone is left out."""
    entries, ends = list(earlier), defaultdict(list)
    for n, entry in enumerate(earlier):
        ends[entry.now, None if entry.now else entry.was].append(n)
    for entry in later:
        if found := ends.get((entry.was, None if entry.was else entry.now)):
            n = found.pop(0)
            entries[n] = replace(entry, was=entries[n].was, kind="")
        else:
            entries.append(entry)
    return [entry for entry in entries if entry.was != entry.now]


class Span:
    def __init__(self, runs: Iterable[Changes]) -> None:
        """`runs` are in their order, and are gone through once."""
        self.since: int | None = None
        self.histories: list[PageHistory] = []
        self.present: dict[str, PageHistory] = {}
        self.departed: dict[str, PageHistory] = {}
        self.names: dict[str, str] = {}
        self.weights: dict[str, float] = {}
        self.topics, self.shared = TopicChanges(), SharedChanges()
        self.set_aside: dict[NoiseReason, SetAside] = {}
        for changes in runs:
            self.since = self.since or changes.since
            self.follow(changes.pages)
            self.note(changes)
            self.topics = _joined_topics(self.topics, changes.topics)
            diff = composed(self.shared.diff, changes.shared.diff)
            self.shared = SharedChanges(tuple(diff), self.shared.omitted + changes.shared.omitted)
            for later in changes.set_aside:
                so_far = self.set_aside.get(later.reason, SetAside(later.reason, 0, ()))
                entries = (later.entries + so_far.entries)[:MAX_SET_ASIDE]
                self.set_aside[later.reason] = replace(
                    later, count=so_far.count + later.count, entries=entries
                )

    def note(self, changes: Changes) -> None:
        sizes = {page.url: _size_of(page) for page in (*changes.pages.added, *changes.pages.edited)}

        def size(topic: TopicNews) -> float:
            return max(map(sizes.__getitem__, topic.added + topic.edited), default=0)

        for topic, weight in _weighed(changes.topics.changed, size):
            self.names[topic.id] = topic.name
            self.weights[topic.id] = max(weight, self.weights.get(topic.id, 0))
            for quote in topic.summary:
                self.present[quote.url].quotes.append(quote.text)

    def follow(self, pages: PageChanges) -> None:
        left = {page.url: self.history_of(page) for page in pages.removed}
        for page in pages.removed:
            self.present.pop(page.url).removal = page
        for page, weight in _weighed(pages.added, _size_of):
            if page.former_url:
                history = left.pop(page.former_url)
            elif back := self.departed.pop(page.url, None):
                history, back.texts, back.edits = back, None, back.edits + 2
            else:
                history = self.start(None)
            self.present[page.url] = history
            history.take(page, weight)
            history.arrival = history.arrival if page.former_url else page
        for url, history in left.items():
            self.departed[url], history.last = history, None
        for page, weight in _weighed(pages.edited, _size_of):
            self.history_of(page).take(page, weight)
        for page in pages.moved:
            self.history_of(page).last = page

    def start(self, first: PageChange | None) -> PageHistory:
        self.histories.append(PageHistory(first))
        return self.histories[-1]

    def history_of(self, page: PageChange) -> PageHistory:
        if page.url not in self.present:
            self.present[page.url] = self.start(page)
        return self.present[page.url]

    def changes(self, latest: Changes, names: Mapping[str, str]) -> Changes:
        """`names` are those of today's topics."""
        kinds: dict[str, list[PageChange]] = defaultdict(list)
        urls: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        quotes: dict[str, list[tuple[int, Quote]]] = defaultdict(list)
        for history in sorted(self.histories, key=lambda history: -history.weight):
            for kind, page in _outcome(history):
                kinds[kind].append(page)
                if kind != "moved" and (topic := page.topic or page.former_topic):
                    urls[topic][kind].append(page.url)
                    if kind != "removed":
                        quotes[topic] += enumerate(Quote(text, page.url) for text in history.quotes)

        def news(id: str) -> TopicNews:
            added, removed, edited = (tuple(urls[id][k]) for k in ("added", "removed", "edited"))
            # Every page gets a sentence before any gets two.
            best = [quote for _, quote in sorted(quotes[id], key=lambda entry: entry[0])]
            name = names.get(id) or self.names.get(id, id)
            return TopicNews(id, name, added, removed, edited, tuple(best[:SUMMARY_SENTENCES]))

        ids = [id for id in dict.fromkeys([*self.weights, *urls]) if id in urls]
        ids.sort(key=lambda id: -self.weights.get(id, 0))
        return Changes(
            run=latest.run,
            since=self.since or latest.run,
            time=latest.time,
            pages=PageChanges(**{kind: tuple(pages) for kind, pages in kinds.items()}),
            topics=replace(self.topics, changed=tuple(map(news, ids))),
            shared=self.shared,
            set_aside=tuple(self.set_aside.values()),
            unchecked=latest.unchecked,
        )


def _outcome(history: PageHistory) -> Iterator[tuple[str, PageChange]]:
    first, last = history.first, history.last
    if first and not (last and last.url == first.url):
        gone = PageChange(first.url, first.title, None, first.former_topic)
        yield "removed", gone if last else _described(gone, history.removal)
    if not last:
        return
    page = plain = PageChange(last.url, last.title, last.topic, None)
    if first and (history.diff or history.omitted):
        title = first.title if first.title != last.title else UNSET
        page = replace(page, diff=tuple(history.diff), omitted=history.omitted, former_title=title)
    if not first or first.url != last.url:
        yield (
            "added",
            replace(page, former_url=first.url) if first else _described(page, history.arrival),
        )
        return
    if page != plain:
        yield "edited", replace(page, former_topic=first.former_topic)
    if first.former_topic != last.topic:
        yield "moved", replace(plain, former_topic=first.former_topic)


def _described(page: PageChange, record: PageChange | None) -> PageChange:
    told = ("summary", "former_text", "offer", "bookkeeping")
    return replace(page, **{name: getattr(record, name, UNSET) for name in told})  # type: ignore[arg-type]


def _joined_topics(earlier: TopicChanges, later: TopicChanges) -> TopicChanges:
    born, ended = {topic.id for topic in earlier.new}, {topic.id: topic for topic in later.gone}
    back = {topic.id for topic in earlier.gone} & {topic.id for topic in later.new}

    def rehomed(topic: TopicRef) -> TopicRef:
        above = ended.get(topic.parent or "")
        return replace(topic, parent=above.parent) if above else topic

    def lasting(old: Iterable[Regrouping], new: Iterable[Regrouping]) -> tuple[Regrouping, ...]:
        old = (replace(e, into=tuple(t for t in e.into if t.id not in ended)) for e in old)
        return (*(e for e in old if e.into), *(e for e in new if e.id not in born))

    return TopicChanges(
        new=tuple(t for t in earlier.new + later.new if t.id not in ended and t.id not in back),
        gone=tuple(rehomed(t) for t in earlier.gone + later.gone if t.id not in born | back),
        split=lasting(earlier.split, later.split),
        merged=lasting(earlier.merged, later.merged),
    )

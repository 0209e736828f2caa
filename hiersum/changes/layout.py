"""The changes as people read them, whether in a terminal, in Markdown or in HTML."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiersum.changes.marks import Piece, marked
from hiersum.changes.prices import changes_price
from hiersum.changes.records import (
    Changes,
    Difference,
    PageChange,
    SharedChanges,
    SharedDifference,
    TopicChanges,
)
from hiersum.model.tree import Quote
from hiersum.model.wording import counted

SIGNS = {"edited": "~", "added": "+", "removed": "-", "new address": ">", "moved": ">"}


MAX_SECTIONS, MAX_PAGES = 30, 10
"""How many topics are told in full, and how many pages of each. The JSON has them all."""
ALL_ENTRIES, MIN_ENTRIES = 80, 4
"""The pages share this many entries of their diffs, so that a lone edit is shown whole."""


class Line(NamedTuple):
    """An entry of a diff. A side that is missing has no pieces."""

    was: list[Piece]
    now: list[Piece]


@dataclass(frozen=True)
class Item:
    kind: str
    """One of SIGNS, or none."""
    title: str
    url: str = ""
    note: str = ""
    lines: Sequence[Line] = ()
    more: int = 0


@dataclass(frozen=True)
class Section:
    heading: str
    topic: str
    items: Sequence[Item]
    more: int
    quotes: Sequence[Quote] = ()


def sections(changes: Changes) -> Iterator[Section]:
    """Topic by topic, what matters most first. A first run has none."""
    if changes.since is None:
        return
    pages, topics = changes.pages, changes.topics
    kinds = {
        "edited": pages.edited,
        "added": pages.new,
        "new address": pages.relocated,
        "removed": pages.gone,
    }
    most = max(MIN_ENTRIES, ALL_ENTRIES // max(1, len(pages.edited)))
    by_topic: dict[str | None, list[tuple[str, PageChange]]] = {}
    for kind, found in kinds.items():
        for page in found:
            by_topic.setdefault(page.topic or page.former_topic, []).append((kind, page))

    def section(heading: str, id: str | None, quotes: Sequence[Quote] = ()) -> Section:
        found = by_topic.get(id, [])
        items = [_page_item(kind, page, most) for kind, page in found[:MAX_PAGES]]
        shown = {"".join(piece.text for piece in line.now) for item in items for line in item.lines}
        unsaid = [quote for quote in quotes if not any(quote.text in text for text in shown)]
        return Section(heading, id or "", items, len(found) - len(items), unsaid)

    changed = [topic for topic in topics.changed if topic.id in by_topic]
    named = {topic.id for topic in changed}
    by_topic[None] = [p for id, found in by_topic.items() if id not in named for p in found]
    told = [section(topic.name, topic.id, topic.summary) for topic in changed[:MAX_SECTIONS]]
    shared = _shared_section(changes.shared)
    # A price that has changed all over the site is the greatest news, and other wording the least.
    is_urgent = any(changes_price(entry.was, entry.now) for entry in changes.shared.diff)
    rest = [
        Item("", f"{t.name}: {counted(len(by_topic[t.id]), 'page')}")
        for t in changed[MAX_SECTIONS:]
    ]
    ordered = [
        *([shared, *told] if is_urgent else [*told, shared]),
        _first_few("More topics", rest),
        section("Other pages", None),
        _first_few("Moved", [_move_item(page) for page in pages.moved]),
        _first_few("Topics", [Item("", event) for event in _events(topics)]),
    ]
    yield from (each for each in ordered if each.items)


def _first_few(heading: str, items: Sequence[Item]) -> Section:
    return Section(heading, "", items[:MAX_PAGES], max(0, len(items) - MAX_PAGES))


def _page_item(kind: str, page: PageChange, most: int) -> Item:
    notes = [f"was at {page.former_url}"] if page.former_url else []
    notes += [f"was titled “{page.former_title}”"] if page.former_title else []
    diff = [d for d in page.diff or () if (d.was, d.now) != (page.former_title, page.title)]
    shown = most_telling(diff, most)
    more = len(diff) - len(shown) + (page.omitted or 0)
    return Item(kind, page.title or page.url, page.url, "; ".join(notes), _lines_of(shown), more)


def most_telling(diff: Sequence[Difference], most: int) -> list[Difference]:
    """Prices before rewording, and that before what came or went; in reading order."""

    def rank(n: int) -> tuple[bool, bool]:
        return not changes_price(diff[n].was, diff[n].now), not (diff[n].was and diff[n].now)

    return [diff[n] for n in sorted(sorted(range(len(diff)), key=rank)[:most])]


def _lines_of(diff: Iterable[Difference]) -> list[Line]:
    return [Line(*marked(entry)) for entry in diff]


def _shared_section(shared: SharedChanges) -> Section:
    def item(entry: SharedDifference) -> Item:
        title = f"On {counted(entry.pages, 'page')}, such as this one"
        return Item("edited", title, next(iter(entry.urls), ""), lines=_lines_of([entry]))

    items = list(map(item, shared.diff[:MAX_PAGES]))
    more = len(shared.diff) - len(items) + shared.omitted
    return Section("Text that many pages share", "", items, more)


def _move_item(page: PageChange) -> Item:
    was, now = page.former_topic or "no topic", page.topic or "no topic"
    return Item("moved", page.title or page.url, page.url, f"from {was} to {now}")


def _events(topics: TopicChanges) -> Iterator[str]:
    yield from (f"New: {topic.name} ({topic.id})" for topic in topics.new)
    yield from (f"Gone: {topic.name} ({topic.id})" for topic in topics.gone)
    for verb, regrouped in (("Split", topics.split), ("Merged", topics.merged)):
        for topic in regrouped:
            yield f"{verb}: {topic.name}, into {'; '.join(part.name for part in topic.into)}"

"""The changes as people read them, whether in a terminal, in Markdown or in HTML."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiersum.model.changes import Changes, Difference, PageChange, TopicChanges
from hiersum.model.marks import Piece, changes_figure, marked
from hiersum.model.tree import Quote
from hiersum.model.wording import counted

SIGNS = {"edited": "~", "added": "+", "removed": "-", "new address": ">", "moved": ">"}


class Limits(NamedTuple):
    """How many sections are shown, how many pages of each, and how many entries of a diff."""

    sections: int
    pages: int
    entries: int


SCREEN, LETTER = Limits(40, 10, 4), Limits(30, 10, 8)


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


def sections(changes: Changes, limits: Limits) -> Iterator[Section]:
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
    by_topic: dict[str | None, list[tuple[str, PageChange]]] = {}
    for kind, found in kinds.items():
        for page in found:
            by_topic.setdefault(page.topic or page.former_topic, []).append((kind, page))

    def section(heading: str, id: str | None, quotes: Sequence[Quote] = ()) -> Section:
        found = by_topic.get(id, [])
        items = [page_item(kind, page, limits) for kind, page in found[: limits.pages]]
        shown = {"".join(piece.text for piece in line.now) for item in items for line in item.lines}
        unsaid = [quote for quote in quotes if not any(quote.text in text for text in shown)]
        return Section(heading, id or "", items, len(found) - len(items), unsaid)

    changed = [topic for topic in topics.changed if topic.id in by_topic]
    named = {topic.id for topic in changed}
    by_topic[None] = [p for id, found in by_topic.items() if id not in named for p in found]
    told = [section(topic.name, topic.id, topic.summary) for topic in changed[: limits.sections]]
    shared = shared_section(changes, limits)
    # A figure that has changed all over the site is the greatest news, and other wording the least.
    is_urgent = any(map(changes_figure, changes.shared.diff[:1]))
    rest = [
        Item("", f"{t.name}: {counted(len(by_topic[t.id]), 'page')}")
        for t in changed[limits.sections :]
    ]
    ordered = [
        *([shared, *told] if is_urgent else [*told, shared]),
        first_few("More topics", rest, limits),
        section("Other pages", None),
        first_few("Moved", [move_item(page) for page in pages.moved], limits),
        first_few("Topics", [Item("", event) for event in events(topics)], limits),
    ]
    yield from (each for each in ordered if each.items)


def first_few(heading: str, items: Sequence[Item], limits: Limits) -> Section:
    return Section(heading, "", items[: limits.pages], max(0, len(items) - limits.pages))


def page_item(kind: str, page: PageChange, limits: Limits) -> Item:
    notes = [f"was at {page.former_url}"] if page.former_url else []
    notes += [f"was titled “{page.former_title}”"] if page.former_title else []
    diff = [d for d in page.diff or () if (d.was, d.now) != (page.former_title, page.title)]
    shown = most_telling(diff, limits.entries)
    more = len(diff) - len(shown) + (page.omitted or 0)
    return Item(kind, page.title or page.url, page.url, "; ".join(notes), lines_of(shown), more)


def most_telling(diff: Sequence[Difference], most: int) -> list[Difference]:
    """New figures before other rewording, and that before what came or went; in reading order."""

    def rank(n: int) -> tuple[bool, bool]:
        return not changes_figure(diff[n]), not (diff[n].was and diff[n].now)

    return [diff[n] for n in sorted(sorted(range(len(diff)), key=rank)[:most])]


def lines_of(diff: Iterable[Difference]) -> list[Line]:
    return [Line(*marked(entry)) for entry in diff]


def shared_section(changes: Changes, limits: Limits) -> Section:
    diff = changes.shared.diff
    items = [
        Item(
            "edited",
            f"On {counted(entry.pages, 'page')}",
            next(iter(entry.urls), ""),
            "",
            lines_of([entry]),
        )
        for entry in diff[: limits.pages]
    ]
    return Section(
        "Text that many pages share", "", items, len(diff) - len(items) + changes.shared.omitted
    )


def move_item(page: PageChange) -> Item:
    was, now = page.former_topic or "no topic", page.topic or "no topic"
    return Item("moved", page.title or page.url, page.url, f"from {was} to {now}")


def events(topics: TopicChanges) -> Iterator[str]:
    yield from (f"New: {topic.name} ({topic.id})" for topic in topics.new)
    yield from (f"Gone: {topic.name} ({topic.id})" for topic in topics.gone)
    for verb, regrouped in (("Split", topics.split), ("Merged", topics.merged)):
        for topic in regrouped:
            yield f"{verb}: {topic.name}, into {'; '.join(part.name for part in topic.into)}"

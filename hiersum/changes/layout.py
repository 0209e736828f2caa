"""The changes as people read them, whether in a terminal, in Markdown or in HTML."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiersum.changes.marks import Piece, marked_texts
from hiersum.changes.records import (
    BETWEEN_CELLS,
    Changes,
    Difference,
    NoiseReason,
    PageChange,
    SetAside,
    SharedChanges,
)
from hiersum.changes.weights import PAGE, TERM, most_telling, weight
from hiersum.model.tree import Quote
from hiersum.model.wording import counted

SIGNS = {"edited": "~", "added": "+", "removed": "-", "new address": ">", "moved": ">"}
REASONS: dict[NoiseReason, str] = {
    "counter": "ages and counters",
    "varies": "lines that change at nearly every run",
    "order": "the same text in another order",
    "spelling": "spacing, and new spellings of links",
    "other_pages": "links to other pages, and excerpts of them",
    "template": "menus and other text outside the main text",
}
MAX_SECTIONS, MAX_PAGES = 30, 10
"""How many topics are told in full, and how many pages of each. The JSON has them all."""
ALL_ENTRIES, MIN_ENTRIES, MAX_WEIGHTY = 80, 4, 20
"""The pages share this many entries of their diffs, so that a lone edit is shown whole. Each has
the least, and beyond that so many prices and changed terms."""


class Line(NamedTuple):
    """An entry of a diff. A side that is missing has no pieces."""

    was: list[Piece]
    now: list[Piece]
    context: str = ""
    """Only where the text does not begin with it, and the line before has another."""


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
    more: int = 0
    quotes: Sequence[Quote] = ()
    is_folded: bool = False
    """Whether only its heading is shown, until the reader asks for more."""
    is_noise: bool = False


def sections(changes: Changes, everything: bool = False) -> Iterator[Section]:
    """Topic by topic, what matters most first, and bookkeeping last. A first run has none."""
    if changes.since is None:
        return
    pages, topics, limit = changes.pages, changes.topics, None if everything else MAX_PAGES
    kinds = {
        "edited": pages.edited,
        "added": pages.new,
        "new address": pages.relocated,
        "removed": pages.gone,
    }
    most = None if everything else max(MIN_ENTRIES, ALL_ENTRIES // max(1, len(pages.edited)))
    named = {topic.id for topic in topics.changed}
    by_topic: dict[str | None, list[tuple[str, PageChange]]] = {}
    for kind, found in kinds.items():
        for page in (page for page in found if not page.bookkeeping):
            id = page.topic or page.former_topic
            by_topic.setdefault(id if id in named else None, []).append((kind, page))

    def section(heading: str, id: str | None, quotes: Sequence[Quote] = ()) -> Section:
        found = sorted(by_topic.get(id, []), key=lambda pair: -_news_value(*pair))
        items = [_page_item(kind, page, most) for kind, page in found[:limit]]
        shown = {"".join(piece.text for piece in line.now) for item in items for line in item.lines}
        unsaid = [quote for quote in quotes if not any(quote.text in text for text in shown)]
        return Section(heading, id or "", items, len(found) - len(items), unsaid)

    def first_few(heading: str, items: Sequence[Item], is_folded: bool = False) -> Section:
        shown = items[:limit]
        return Section(heading, "", shown, len(items) - len(shown), is_folded=is_folded)

    changed = [topic for topic in topics.changed if topic.id in by_topic]
    first = len(changed) if everything else MAX_SECTIONS
    told = [section(topic.name, topic.id, topic.summary) for topic in changed[:first]]
    shared = _shared_section(changes.shared, limit)
    # A price that has changed all over the site is the greatest news, and other wording the least.
    is_urgent = any(entry.price for entry in changes.shared.diff)
    rest = [Item("", f"{t.name}: {counted(len(by_topic[t.id]), 'page')}") for t in changed[first:]]
    books = list(_bookkeeping(changes))
    counts = Counter(item.kind for item in books).items()
    summary = ", ".join(
        f"{counted(n, 'page')} {k}" if k else f"{counted(n, 'change')} to topics" for k, n in counts
    )
    ordered = [
        *([shared, *told] if is_urgent else [*told, shared]),
        first_few("More topics", rest),
        section("Other pages", None),
        first_few(f"Bookkeeping: {summary}", books, not everything),
        *map(_noise_section, changes.set_aside * everything),
    ]
    yield from (each for each in ordered if each.items)


def set_aside(changes: Changes) -> str:
    """One line that counts it by reason, or none."""
    counts = "; ".join(f"{REASONS[noise.reason]}: {noise.count:,}" for noise in changes.set_aside)
    return f"Set aside as no edits ({counts})." if counts else ""


def lines_of(diff: Iterable[Difference]) -> list[Line]:
    lines, last = [], None
    for entry in diff:
        cells = (entry.now or entry.was or "").split(BETWEEN_CELLS)
        is_said = entry.context == last or ", ".join(cells).startswith(entry.context or "")
        context, last = "" if is_said else entry.context or "", entry.context
        lines.append(Line(*marked_texts(entry.was or "", entry.now or ""), context))
    return lines


def _news_value(kind: str, page: PageChange) -> float:
    """Among pages of the same value, the order of the run stands."""
    if kind in ("added", "removed"):
        return PAGE
    return max((w for w in map(weight, page.diff or ()) if w >= TERM), default=0)


def _page_item(kind: str, page: PageChange, most: int | None) -> Item:
    notes = [f"was at {page.former_url}"] if page.former_url else []
    notes += [f"was titled “{page.former_title}”"] if page.former_title else []
    notes += [page.offer] if page.offer else []
    shown = diff = [d for d in page.diff or () if (d.was, d.now) != (page.former_title, page.title)]
    if most is not None:
        weighty = sum(weight(entry) >= TERM for entry in diff)
        shown = most_telling(diff, max(most, min(weighty, MAX_WEIGHTY)))
    elif page.former_text:
        shown = diff = [Difference(text, None, kind="text") for text in page.former_text]
    more = len(diff) - len(shown) + (page.omitted or 0)
    return Item(kind, page.title or page.url, page.url, "; ".join(notes), lines_of(shown), more)


def _shared_section(shared: SharedChanges, limit: int | None) -> Section:
    entries = most_telling(shared.diff, limit or len(shared.diff))
    items = [
        Item(
            "edited",
            f"On {counted(e.pages, 'page')}, such as this one",
            next(iter(e.urls), ""),
            lines=lines_of([e]),
        )
        for e in entries
    ]
    more = len(shared.diff) - len(items) + shared.omitted
    return Section("Text that many pages share", "", items, more)


def _noise_section(noise: SetAside) -> Section:
    by_page: dict[str, list[Line]] = {}
    for entry in noise.entries:
        by_page.setdefault(entry.url, []).append(
            Line(*marked_texts(entry.was or "", entry.now or ""))
        )
    items = [Item("", url, lines=lines) for url, lines in by_page.items()]
    heading, more = f"Set aside: {REASONS[noise.reason]}", noise.count - len(noise.entries)
    return Section(heading, "", items, more, is_noise=True)


def _bookkeeping(changes: Changes) -> Iterator[Item]:
    pages, topics = changes.pages, changes.topics
    for kind, found in (("added", pages.new), ("removed", pages.gone)):
        yield from (
            Item(kind, page.title or page.url, page.url) for page in found if page.bookkeeping
        )
    for page in pages.moved:
        was, now = page.former_topic or "no topic", page.topic or "no topic"
        yield Item("moved", page.title or page.url, page.url, f"from {was} to {now}")
    yield from (Item("", f"New: {topic.name} ({topic.id})") for topic in topics.new)
    yield from (Item("", f"Gone: {topic.name} ({topic.id})") for topic in topics.gone)
    for verb, regrouped in (("Split", topics.split), ("Merged", topics.merged)):
        for topic in regrouped:
            yield Item("", f"{verb}: {topic.name}, into {'; '.join(t.name for t in topic.into)}")

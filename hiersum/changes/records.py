"""What changed between two runs, field for field as changes.json holds it."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeVar

from msgspec import UNSET, UnsetType

from hiersum.changes.prices import Price, price_change
from hiersum.model.tree import Exported, Quote
from hiersum.model.wording import counted

BETWEEN_CELLS = " | "
MAX_SET_ASIDE = 500
"""How many of the differences that were set aside for one reason are kept. All are counted."""
SUMMARY_SENTENCES = 3
"""The length of the summary of a changed topic."""

NewsKind = Literal["price", "new", "removed", "text"]
NoiseReason = Literal["counter", "varies", "order", "spelling", "other_pages", "template"]


@dataclass(frozen=True)
class Difference:
    """A sentence, or a table's row, that was changed, added (no `was`) or removed (no `now`)."""

    was: str | None
    now: str | None
    _: KW_ONLY
    kind: Literal["price", "text", ""] = ""
    """Unless it is given, it is read from the two texts, and so is `price`."""
    context: str | None = None
    """What the entry is about, such as a plan's name."""
    price: Price | None = None

    def __post_init__(self) -> None:
        if not self.kind:
            object.__setattr__(self, "price", price_change(self.was, self.now))
            object.__setattr__(self, "kind", "price" if self.price else "text")


AnyDifference = TypeVar("AnyDifference", bound=Difference)


@dataclass(frozen=True)
class SharedDifference(Difference):
    pages: int
    urls: tuple[str, ...] = ()
    """Those pages, or a sample from all over the site where they are very many."""


@dataclass(frozen=True)
class SharedChanges:
    """The changes to text that many pages share. They make none of those pages edited."""

    diff: tuple[SharedDifference, ...] = ()
    omitted: int = 0


@dataclass(frozen=True)
class NoiseEntry:
    url: str
    was: str | None
    now: str | None
    target: str | None = None
    """The page that it is a link to or an excerpt of."""


@dataclass(frozen=True)
class SetAside:
    """The differences that were shown to be no edit, for one reason."""

    reason: NoiseReason
    count: int
    entries: tuple[NoiseEntry, ...]


@dataclass(frozen=True)
class PageChange:
    """`topic` and `former_topic` are topic ids, or None where the page had no place."""

    url: str
    title: str
    topic: str | None
    former_topic: str | None
    diff: tuple[Difference, ...] | UnsetType = UNSET
    """In reading order. Only for an edited page, or one that was edited as it changed address."""
    omitted: int | UnsetType = UNSET
    """How many more entries a long diff had."""
    former_title: str | UnsetType = UNSET
    former_url: str | UnsetType = UNSET
    """Only for an added page that is one of the removed at a new address."""
    summary: tuple[str, ...] | UnsetType = UNSET
    """Of a new page: its most telling sentences, the best first."""
    former_text: tuple[str, ...] | UnsetType = UNSET
    """Of a removed page: its first paragraphs."""
    offer: str | UnsetType = UNSET
    """Of a new or removed page that sells one thing: the line with its price."""
    bookkeeping: Literal[True] | UnsetType = UNSET
    """For a page that came or went, and is a mere listing or did so by the user's settings."""


@dataclass(frozen=True)
class PageChanges:
    """In each list, what matters most comes first."""

    added: tuple[PageChange, ...] = ()
    removed: tuple[PageChange, ...] = ()
    edited: tuple[PageChange, ...] = ()
    moved: tuple[PageChange, ...] = ()

    @property
    def relocated(self) -> list[PageChange]:
        """The pages at a new address. Each is among the added, and its old self the removed."""
        return [page for page in self.added if page.former_url]

    @property
    def new(self) -> list[PageChange]:
        return [page for page in self.added if not page.former_url]

    @property
    def gone(self) -> list[PageChange]:
        left = {page.former_url for page in self.added}
        return [page for page in self.removed if page.url not in left]


@dataclass(frozen=True)
class TopicRef:
    id: str
    name: str
    parent: str | UnsetType = UNSET
    """Only for a topic that is gone: the nearest one above it that still stands."""


@dataclass(frozen=True)
class Regrouping:
    """A topic that split `into` several, or merged `into` one."""

    id: str
    name: str
    into: tuple[TopicRef, ...]


@dataclass(frozen=True)
class TopicNews:
    """The URLs of a topic's own pages that changed, and a summary of their new text alone."""

    id: str
    name: str
    added: tuple[str, ...]
    removed: tuple[str, ...]
    edited: tuple[str, ...]
    summary: tuple[Quote, ...]


@dataclass(frozen=True)
class TopicChanges:
    new: tuple[TopicRef, ...] = ()
    gone: tuple[TopicRef, ...] = ()
    split: tuple[Regrouping, ...] = ()
    merged: tuple[Regrouping, ...] = ()
    changed: tuple[TopicNews, ...] = ()


@dataclass(frozen=True)
class Changes(Exported):
    """`since` is None on a first run, when every page is added and every topic is new."""

    format: int = field(default=1, kw_only=True)
    run: int
    since: int | None
    time: str
    pages: PageChanges = PageChanges()
    topics: TopicChanges = TopicChanges()
    shared: SharedChanges = SharedChanges()
    set_aside: tuple[SetAside, ...] = ()
    unchecked: int = 0
    """How many pages the crawl could not check. Their last good copies stand."""

    @property
    def has_news(self) -> bool:
        """Whether the site has changed. Bookkeeping does not count."""
        pages = (*self.pages.added, *self.pages.removed, *self.pages.edited)
        return bool(self.shared.diff) or not all(page.bookkeeping for page in pages)

    def __bool__(self) -> bool:
        return (self.pages, self.topics, self.shared) != _NOTHING

    def __str__(self) -> str:
        pages, topics = self.pages, self.topics
        counts = [
            (len(pages.new), "page", "added"),
            (len(pages.gone), "page", "removed"),
            (len(pages.edited), "page", "edited"),
            (len(pages.relocated), "page", "at a new address"),
            (len(pages.moved), "page", "moved"),
            (len(self.shared.diff) + self.shared.omitted, "change", "to shared text"),
            (len(topics.new), "topic", "new"),
            (len(topics.gone), "topic", "gone"),
            (len(topics.split), "topic", "split"),
            (len(topics.merged), "topic", "merged"),
        ]
        told = ", ".join(f"{counted(number, noun)} {how}" for number, noun, how in counts if number)
        doubt = f"; {counted(self.unchecked, 'page')} could not be checked" * bool(self.unchecked)
        return (told or "no changes") + doubt


_NOTHING = PageChanges(), TopicChanges(), SharedChanges()


def tally(changes: Changes) -> str:
    if changes.since is None:
        return f"Run {changes.run} is the first: all {len(changes.pages.added):,} pages are new."
    return f"Since run {changes.since}: {changes}."


@dataclass(frozen=True)
class PastRun:
    """A line of a workspace's history. Only a run that built a tree has `changes`."""

    id: int
    started: str
    status: str
    failure: str | None
    changes: Changes | None
    unchecked: int = 0
    """How many pages its crawl could not check."""

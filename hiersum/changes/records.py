"""What changed between two runs, field for field as changes.json holds it."""

from dataclasses import dataclass, field

from msgspec import UNSET, UnsetType

from hiersum.model.tree import Exported, Quote
from hiersum.model.wording import counted

TOPIC_EVENTS = ("new", "gone", "split", "merged")
SUMMARY_SENTENCES = 3
"""The length of the summary of a changed topic."""


@dataclass(frozen=True)
class Difference:
    """A sentence, or a table's row, that was changed, added (no `was`) or removed (no `now`)."""

    was: str | None
    now: str | None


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

    def __bool__(self) -> bool:
        return self != Changes(self.run, self.since, self.time)

    def __str__(self) -> str:
        pages = self.pages
        counts = [
            (len(pages.new), "page", "added"),
            (len(pages.gone), "page", "removed"),
            (len(pages.edited), "page", "edited"),
            (len(pages.relocated), "page", "at a new address"),
            (len(pages.moved), "page", "moved"),
            (len(self.shared.diff) + self.shared.omitted, "change", "to shared text"),
            *((len(getattr(self.topics, how)), "topic", how) for how in TOPIC_EVENTS),
        ]
        told = [f"{counted(number, noun)} {how}" for number, noun, how in counts if number]
        return ", ".join(told) or "no changes"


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

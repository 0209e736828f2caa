"""What changed between two runs, field for field as changes.json holds it."""

from dataclasses import dataclass, field

from hiersum.model.tree import Exported, Quote
from hiersum.model.wording import counted

TOPIC_EVENTS = ("new", "gone", "split", "merged")


@dataclass(frozen=True)
class PageChange:
    """`topic` and `former_topic` are topic ids, or None where the page had no place."""

    url: str
    title: str
    topic: str | None
    former_topic: str | None


@dataclass(frozen=True)
class PageChanges:
    added: tuple[PageChange, ...] = ()
    removed: tuple[PageChange, ...] = ()
    edited: tuple[PageChange, ...] = ()
    moved: tuple[PageChange, ...] = ()


@dataclass(frozen=True)
class TopicRef:
    id: str
    name: str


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

    def __bool__(self) -> bool:
        return self.pages != PageChanges() or self.topics != TopicChanges()

    def __str__(self) -> str:
        pages = ((len(found), "page", how) for how, found in vars(self.pages).items())
        topics = ((len(getattr(self.topics, how)), "topic", how) for how in TOPIC_EVENTS)
        counts = (f"{counted(n, noun)} {how}" for n, noun, how in (*pages, *topics) if n)
        return ", ".join(counts) or "no changes"

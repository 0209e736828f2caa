"""What the report shows beside the tree."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hiersum.audit.findings import Fault, Finding
from hiersum.changes.records import Changes, PastRun


@dataclass(frozen=True)
class PageTexts:
    """The text that the report searches, and what it must know of the language."""

    shards: dict[str, bytes] = field(default_factory=dict)
    """By a hash of what it is made from: a JSON object of some pages' lines by URL, in gzip."""
    abridged: int = 0
    """How many pages are not held in full."""
    has_openings: bool = True
    """Whether those keep their headings and first lines, beside their most frequent terms."""
    forms: tuple[tuple[str, str], ...] = ()
    stems: tuple[tuple[str, str], ...] = ()
    """From a word to its stem, which is all that the cut part of a page keeps of it."""
    stop_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listed(Finding):
    unlisted: int = 0
    """How many more pages are related."""
    topics: tuple[str, ...] = ()
    """Those whose own pages are to be mended."""


@dataclass(frozen=True)
class AuditExcerpt:
    """All of an audit's counts, and as many of its findings as a report can hold."""

    findings: tuple[Listed, ...] = ()
    counts: dict[str, dict[Fault, int]] = field(default_factory=dict)
    """By topic id, those on the pages in and below it; and all, under ""."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Period:
    """A span of time that ends with the report's run."""

    id: str
    name: str
    since: str
    runs: tuple[int, ...]
    """Those in it that changed something, newest first."""
    net: Changes | None
    """What is left of their changes, if they are several."""


@dataclass(frozen=True)
class ReportParts:
    texts: PageTexts = PageTexts()
    audit: AuditExcerpt | None = None
    history: tuple[PastRun, ...] = ()
    """Newest first. Only the runs that changed something have their changes."""
    is_whole: bool = True
    """Whether the tree is the site's, and not one topic of it."""
    site: str = ""
    periods: tuple[Period, ...] = ()


def fair_share(sizes: Iterable[int], budget: int) -> int:
    """The size that the largest must be cut to, if all are to fit the budget."""
    ascending = sorted(sizes)
    for place, size in enumerate(ascending):
        if size > (share := budget // (len(ascending) - place)):
            return share
        budget -= size
    return max(ascending, default=0)

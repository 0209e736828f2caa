"""All that an export may draw on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from hiersum.audit import Audit
from hiersum.changes.records import Changes
from hiersum.model.content import Content
from hiersum.model.crawl import Skipped
from hiersum.model.tree import Merge, Tree
from hiersum.report.records import ReportParts

Need = Literal["pages", "graph", "notes", "audit", "merges"]
"""The parts of a publication that are only loaded for a format that asks for them."""


class Graph(Protocol):
    """The links between a site's pages, by URL."""

    def successors(self, url: str, /) -> Iterable[str]: ...
    @property
    def click_depths(self) -> Mapping[str, int]: ...
    @property
    def links_in(self) -> Mapping[str, int]: ...
    @property
    def links_out(self) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class Publication:
    tree: Tree
    changes: Changes
    skipped: Sequence[Skipped] = ()
    pages: Mapping[str, Content] = field(default_factory=dict)
    """By URL, without their blocks."""
    whole: Callable[[Iterable[str]], Iterable[Content]] = lambda urls: ()
    """From the URLs of some of those, to the pages with their blocks."""
    graph: Graph | None = None
    notes: Mapping[str, str] = field(default_factory=dict)
    """A sentence on each page: its description, or else its opening."""
    duplicates: Mapping[str, str] = field(default_factory=dict)
    """For each copy or near-duplicate, its original."""
    audit: Audit = field(default_factory=lambda: Audit(()))
    statuses: Mapping[str, int | None] = field(default_factory=dict)
    merges: Mapping[str, Sequence[Merge]] = field(default_factory=dict)
    """Each topic's whole outline, by topic id."""
    report: ReportParts = field(default_factory=ReportParts)

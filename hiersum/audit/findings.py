"""What an audit finds, field for field as its JSON."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from hiersum.model.tree import Topic, urls_in


class Fault(StrEnum):
    """The gravest first. Each value is a code that is exported, so it never changes."""

    BROKEN_LINK = auto()
    REDIRECT = auto()
    DUPLICATE = auto()
    NEAR_DUPLICATE = auto()
    OVERLAP = auto()
    MISFILED = auto()
    STALE = auto()
    ORPHAN = auto()
    THIN = auto()
    MISSING_TITLE = auto()
    REPEATED_TITLE = auto()
    MISSING_DESCRIPTION = auto()
    REPEATED_DESCRIPTION = auto()

    @property
    def words(self) -> str:
        """What people call one finding of this kind."""
        if self in (Fault.THIN, Fault.MISFILED, Fault.STALE):
            return f"{self} page"
        return self.replace("near_", "near-").replace("_", " ")

    @property
    def relates_its_pages(self) -> bool:
        """Whether `related` holds pages to be mended. If not, `detail` tells of it."""
        return self in (Fault.BROKEN_LINK, Fault.REPEATED_TITLE, Fault.REPEATED_DESCRIPTION)


@dataclass(frozen=True)
class Related:
    url: str
    text: str
    """The words of its link to a broken URL, and otherwise its title."""


@dataclass(frozen=True)
class Finding:
    code: Fault
    url: str
    topic_id: str | None
    """The lowest topic that holds all of `pages`."""
    detail: str
    related: tuple[Related, ...] = ()
    pages: tuple[str, ...] = field(default=(), kw_only=True)
    """Those to be mended."""
    belongs_in: str | None = field(default=None, kw_only=True)
    """The id of the topic that a misfiled page reads like."""


@dataclass(frozen=True)
class Audit:
    format: int = field(default=1, kw_only=True)
    findings: tuple[Finding, ...]
    """By topic, in the tree's order, and in each the gravest first."""
    notes: tuple[str, ...] = ()
    """What went unchecked."""

    def only(self, codes: Container[str] | None, topic: Topic | None) -> "Audit":
        """The findings of these kinds, on the pages in and below this topic."""
        findings = [found for found in self.findings if not codes or found.code in codes]
        if topic:
            urls, ids = urls_in(topic), {below.id for below in topic.walk()}
            parts = (_part_of(found, urls, topic.id, ids) for found in findings)
            findings = in_order((found for found in parts if found.pages), topic)
        return replace(self, findings=tuple(findings))


def in_order(findings: Iterable[Finding], root: Topic) -> list[Finding]:
    topics = [*(topic.id for topic in root.walk()), None]
    places, kinds = ({key: n for n, key in enumerate(keys)} for keys in (topics, Fault))
    return sorted(findings, key=lambda f: (places[f.topic_id], kinds[f.code], f.url))


def _part_of(found: Finding, urls: Container[str], top: str, ids: Container[str]) -> Finding:
    is_link = found.code == Fault.BROKEN_LINK
    return replace(
        found,
        topic_id=found.topic_id if found.topic_id in ids else top,
        related=tuple(page for page in found.related if page.url in urls or not is_link),
        pages=tuple(url for url in found.pages if url in urls),
    )

"""What an audit finds, field for field as its JSON."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Fault(StrEnum):
    """The gravest first. Each value is a code that is exported, so it never changes."""

    BROKEN_LINK = auto()
    REDIRECT = auto()
    DUPLICATE = auto()
    NEAR_DUPLICATE = auto()
    ORPHAN = auto()
    THIN = auto()
    MISSING_TITLE = auto()
    REPEATED_TITLE = auto()
    MISSING_DESCRIPTION = auto()
    REPEATED_DESCRIPTION = auto()

    @property
    def words(self) -> str:
        """What people call one finding of this kind."""
        return {Fault.THIN: "thin page", Fault.NEAR_DUPLICATE: "near-duplicate"}.get(
            self, self.replace("_", " ")
        )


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
    detail: str
    related: tuple[Related, ...] = ()


@dataclass(frozen=True)
class Audit:
    format: int = field(default=1, kw_only=True)
    findings: tuple[Finding, ...]
    """By topic, in the tree's order, and in each the gravest first."""
    notes: tuple[str, ...] = ()
    """What went unchecked."""

"""What grouping is told of the last run."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from hiersum.model.group import Group


@dataclass(frozen=True)
class Past:
    """The last run's tree."""

    root: Group | None = None
    next_id: int = 1
    churn: Mapping[str, int] = field(default_factory=dict)
    """By topic id, the pages that have come or gone since the topic was last divided."""
    rewritten: Set[str] = frozenset()
    """Pages whose text has changed so much that they must find their place again."""
    binding: bool = False
    """Whether its shape is kept. If not, only its ids are."""
    partial: bool = False
    """Whether so little has changed that only the touched topics need be looked at."""
    copies: Set[str] = frozenset()
    """The near-duplicates, which a partial update takes over."""

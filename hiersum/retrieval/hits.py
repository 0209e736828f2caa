"""What a search finds, field for field as its JSON."""

from dataclasses import dataclass

from hiersum.model.tree import Exported


@dataclass(frozen=True)
class Hit(Exported):
    url: str
    title: str
    topic_id: str | None
    """None for a page outside the tree, such as a listing."""
    topic_path: str | None
    snippet: str
    score: float

"""What a search finds, field for field as its JSON."""

from dataclasses import dataclass
from typing import Literal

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
    anchor: str | None
    """The fragment that opens the page at the snippet."""
    match: Literal["good", "weak"]
    passage: str
    """The snippet with the text around it."""
    coverage: float
    """The largest share of the query's words that one passage holds, weighed by rarity."""

    @property
    def link(self) -> str:
        return f"{self.url.partition('#')[0]}#{self.anchor}" if self.anchor else self.url


@dataclass(frozen=True)
class FoundTopic:
    id: str
    path: str


@dataclass(frozen=True)
class Results(Exported):
    corrected: str | None = None
    """The query as it was understood, if a word was misspelt."""
    topics: tuple[FoundTopic, ...] = ()
    hits: tuple[Hit, ...] = ()

    @property
    def remarks(self) -> list[str]:
        """What every view says before the hits."""
        said = []
        if not any(hit.match == "good" for hit in self.hits):
            nearest = "No page matches well; these are the nearest."
            said.append(nearest if self.hits else "No page matches.")
        return said + ([f"Searched for: {self.corrected}"] if self.corrected else [])

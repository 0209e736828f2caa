"""Texts as vectors, whose cosine says how near two texts are in meaning."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from hiersum.vectors import Floats

__all__ = ["Embedder", "embedder"]


class Embedder(Protocol):
    def __call__(self, texts: Sequence[str]) -> "Floats":
        """A row of length 1 for each text, or of zeros for a text that says nothing."""

    def knows(self, language: str) -> bool:
        """Whether its vectors tell more about texts in this language than counts of words do."""


@cache
def embedder(name: str | None = None) -> Embedder:
    """The model that the setting `embeddings` names, or else the built-in table."""
    if name:
        from hiersum.meaning.sentences import SentenceModel

        return SentenceModel(name)
    from hiersum.meaning.table import Table

    return Table()

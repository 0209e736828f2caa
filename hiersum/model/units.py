"""Pieces of text, as the summaries take them."""

from collections.abc import Mapping

from msgspec import Struct


class Unit(Struct, frozen=True, gc=False):
    """A semantic textual unit (STU). `text` is its own words; `terms` may hold borrowed ones."""

    text: str
    url: str
    terms: Mapping[str, float]
    prose: bool = True


class Sentence(Struct, frozen=True, gc=False):
    text: str
    url: str
    terms: tuple[str, ...]
    """Stems in reading order, without stop words."""
    position: int
    """How many sentences come before it on its page."""
    paragraph: int
    stands_alone: bool
    """Whether it can be understood when quoted out of its context."""


class Phrase(Struct, frozen=True, gc=False):
    """Whole words that could be a name, as the page spells them."""

    text: str
    terms: tuple[str, ...]


def fits_name(text: str) -> bool:
    return 0 < len(text) <= 60 and len(text.split()) <= 8

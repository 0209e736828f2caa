"""Pieces of text, as the summaries take them."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

MAX_NAME, MAX_NAME_WORDS = 60, 8
MIN_LETTERS = 12
CJK = re.compile("[\u3041-\u30ff\u4e00-\u9fff]")


class Unit(Struct, frozen=True, gc=False):
    """A semantic textual unit (STU). `text` is its own words; `terms` may hold borrowed ones."""

    text: str
    url: str
    terms: Sequence[str]
    prose: bool = True


class Sentence(Struct, frozen=True, array_like=True, gc=False):
    text: str
    url: str
    terms: tuple[str, ...]
    """Stems in reading order, without stop words."""
    position: int
    """How many sentences come before it on its page."""
    stands_alone: bool
    """Whether it can be understood when quoted out of its context."""
    anchor: str = ""
    """As a quotation's."""


class Phrase(Struct, frozen=True, array_like=True, gc=False):
    """Whole words that could be a name, as the page spells them."""

    text: str
    terms: tuple[str, ...]


class Gist(Struct, frozen=True, array_like=True, gc=False):
    """What a page offers towards the names, labels and summaries of its topics."""

    leads: tuple[Sentence, ...] = ()
    """Its first sentences that can be quoted alone, or else the best that it has."""
    mentions: Mapping[Phrase, float] = {}
    """Phrases of its title and first sentence that could name its subject, by how likely."""
    heading_mentions: Mapping[Phrase, float] = {}


def is_stub(text: str) -> bool:
    """Whether it is too short to be worth quoting."""
    return sum(map(str.isalpha, text)) < MIN_LETTERS


def fits_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and len(text.split()) <= MAX_NAME_WORDS

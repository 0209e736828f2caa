"""Pieces of text, as the summaries take them."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct

from hiersum.model.tree import Quote

MAX_NAME, MAX_NAME_WORDS = 60, 8
"""A name's characters and words. Longer, and it no longer fits a line of a tree."""
MIN_LETTERS = 12
"""Of a quotation. Fewer, and "See also" passes; more, and short Chinese sentences do not."""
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
    quality: float = 1.0
    """How well it says what its page is about. Thanks, bylines and steps have least."""
    role: Literal["text", "overview", "description"] = "text"
    """An overview speaks of its own page, as a tagline or "This chapter describes ..." does."""

    def quote(self) -> Quote:
        is_hidden = self.role == "description"
        return Quote(
            self.text, self.url, anchor=self.anchor or UNSET, description=is_hidden or UNSET
        )


class Mentions(Struct, frozen=True, array_like=True, gc=False):
    """The phrases that could name a page's subject."""

    phrases: str = ""
    """One on each line, as the page spells it."""
    counts: bytes = b""
    """For each phrase, a byte for each of the `Uses` in language/phrases.py."""


class Highlights(Struct, frozen=True, array_like=True, gc=False):
    """What a page offers towards the names, labels and summaries of its topics."""

    leads: tuple[Sentence, ...] = ()
    """Its description and first sentences, the best first, or else the best pieces it has."""
    mentions: Mentions = Mentions()


def is_stub(text: str) -> bool:
    """Whether it is too short to be worth quoting."""
    return sum(map(str.isalpha, text)) < MIN_LETTERS


def fits_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and len(text.split()) <= MAX_NAME_WORDS

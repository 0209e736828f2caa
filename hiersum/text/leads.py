"""The sentences that a page is best quoted by."""

import textwrap
from collections.abc import Sequence
from itertools import islice

from hiersum.model.content import Block
from hiersum.model.units import Sentence
from hiersum.text.sentences import MAX_QUOTE, sentences
from hiersum.text.terms import terms

LEADS, FEW = 5, 3
PARAGRAPHS = 40
MIN_LETTERS = 12


def leads(blocks: Sequence[Block], url: str, language: str) -> tuple[Sentence, ...]:
    """The first sentences that stand alone. A page with few adds its likeliest pieces."""
    prose = islice((block.text for block in blocks if block.is_prose), PARAGRAPHS)
    alone = (sentence for sentence in sentences(prose, url, language) if sentence.stands_alone)
    found = list(islice(alone, LEADS))
    if len(found) < FEW:
        others = (b for b in blocks[:PARAGRAPHS] if not any(s.text in b.text for s in found))
        pieces = map(opening, sorted(others, key=unlikeliness)[: 1 if found else LEADS])
        found += [
            Sentence(text, url, tuple(terms(text, language)), place, place, stands_alone=False)
            for place, text in enumerate(pieces, len(found))
        ]
    return tuple(found)


def unlikeliness(block: Block) -> tuple[bool, bool, bool]:
    is_short = sum(map(str.isalpha, block.text[:MAX_QUOTE])) < MIN_LETTERS
    return is_short, block.kind == "code", block.linked


def opening(block: Block) -> str:
    if len(block.text) <= MAX_QUOTE:
        return block.text
    return textwrap.wrap(block.text[: 2 * MAX_QUOTE], MAX_QUOTE, break_on_hyphens=False)[0]

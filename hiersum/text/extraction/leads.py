"""The sentences that a page is best quoted by."""

import textwrap
from collections.abc import Sequence
from itertools import islice

from hiersum.model.content import Block, prose
from hiersum.model.units import Sentence, is_stub
from hiersum.text.language.sentences import MAX_QUOTE, sentences
from hiersum.text.language.terms import terms

LEADS, FEW = 5, 3
PARAGRAPHS = 40


def leads(blocks: Sequence[Block], url: str, language: str) -> tuple[Sentence, ...]:
    """The first sentences that stand alone. A page with few adds its likeliest pieces."""
    opening_sentences = sentences(islice(prose(blocks), PARAGRAPHS), url, language)
    alone = (sentence for sentence in opening_sentences if sentence.stands_alone)
    found = list(islice(alone, LEADS))
    if len(found) < FEW:
        others = (b for b in blocks[:PARAGRAPHS] if not any(s.text in b.text for s in found))
        pieces = map(opening, sorted(others, key=unlikeliness)[: 1 if found else LEADS])
        found += [
            Sentence(text, url, tuple(terms(text, language)), place, stands_alone=False)
            for place, text in enumerate(pieces, len(found))
        ]
    return tuple(found)


def unlikeliness(block: Block) -> tuple[bool, bool, bool]:
    return is_stub(block.text[:MAX_QUOTE]), block.kind == "code", block.linked


def opening(block: Block) -> str:
    if len(block.text) <= MAX_QUOTE:
        return block.text
    return textwrap.wrap(block.text[: 2 * MAX_QUOTE], MAX_QUOTE, break_on_hyphens=False)[0]

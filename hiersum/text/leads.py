"""The sentences that a page is best quoted by."""

import textwrap
from collections.abc import Sequence
from itertools import islice

from hiersum.model.content import Block
from hiersum.model.units import Sentence
from hiersum.text.sentences import MAX_QUOTE, sentences
from hiersum.text.terms import terms

LEADS = 5
PARAGRAPHS = 40
MIN_LETTERS = 12


def leads(blocks: Sequence[Block], url: str, language: str) -> tuple[Sentence, ...]:
    """The first sentences that stand alone. A page with none gives its likeliest pieces."""
    prose = islice((block.text for block in blocks if block.is_prose), PARAGRAPHS)
    alone = (sentence for sentence in sentences(prose, url, language) if sentence.stands_alone)
    if found := tuple(islice(alone, LEADS)):
        return found
    pieces = (
        (
            sum(map(str.isalpha, text)) < MIN_LETTERS,
            block.kind == "code",
            block.linked,
            number,
            text,
        )
        for number, block in enumerate(blocks[:PARAGRAPHS])
        for text in textwrap.wrap(block.text[: 2 * MAX_QUOTE], MAX_QUOTE, break_on_hyphens=False)[
            :1
        ]
    )
    return tuple(
        Sentence(text, url, tuple(terms(text, language)), position, position, stands_alone=False)
        for position, (*_, text) in enumerate(sorted(pieces)[:LEADS])
    )

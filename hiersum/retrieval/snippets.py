"""The piece of a page that shows best why it was found.

The index chooses the block, so that the rest of a long page is never read.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np
from msgspec import Raw, msgpack

from hiersum.model.content import Block
from hiersum.packing import unpack
from hiersum.retrieval.fields import Field
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.index import Index, Matches, in_a_row
from hiersum.retrieval.query import Query
from hiersum.retrieval.segment import FIELD_BITS, LENGTH_SHIFT, LONG_LINE
from hiersum.retrieval.words import WORD, fold

LENGTH = 220
"""In characters. Longer, and ten hits overflow a screen; shorter, and few sentences are whole."""
LEAD = 70
"""How much may come before the first word found. More, and the later ones fall off the end."""
SENTENCE_END = re.compile(r"[.!?] |[。！？]")


def snippets(
    index: Index,
    query: Query,
    forms: Mapping[str, Forms],
    found: Mapping[str, Matches],
    texts: Mapping[int, tuple[str, bytes]],
) -> Iterator[str]:
    """One for each of the `texts`, which are a title and packed blocks by a page's key."""
    keywords = list(dict.fromkeys(query.words[place] for place in query.keywords))
    wanted = [(found[word], 1) for word in keywords]
    wanted += [(in_a_row([found[word] for word in phrase]), 0) for phrase in query.phrases]
    for (title, packed), ends in zip(texts.values(), index.line_ends(list(texts)), strict=True):
        yield excerpt(_best_text(title, packed, ends, wanted), [forms[word] for word in keywords])


def _best_text(
    title: str, packed: bytes, line_ends: np.ndarray, wanted: Sequence[tuple[Matches, int]]
) -> str:
    """Of the blocks with most words, a paragraph; then one with the phrases, or the rarest words.

    Each of the `wanted` counts as so many words. A block that repeats the title tells nothing.
    """
    blocks = unpack(packed, list[Raw])
    edges = line_ends[-len(blocks) - 1 :]  # Its title and anchors come before its blocks.
    words, is_text, rarity, is_long = np.zeros((4, len(blocks)))
    for matches, count in wanted:
        first, last = matches.positions.searchsorted((edges[0], edges[-1]))
        if first == last:
            continue
        lines = edges.searchsorted(matches.positions[first:last]) - 1
        marks = matches.marks[first:last]
        words[lines] += count
        rarity[lines] += 1 / len(lines)
        is_text[lines] = marks & FIELD_BITS == Field.TEXT
        is_long[lines] = marks >> LENGTH_SHIFT == LONG_LINE

    def others(numbers: Iterable[int]) -> Iterator[Block]:
        decoded = (msgpack.decode(blocks[number], type=Block) for number in numbers)
        return (block for block in decoded if block.text not in title)

    best = others(np.lexsort((-is_long, -rarity, -is_text, -words))[: np.count_nonzero(words)])
    # A page that was found by its title, or by links to it, is best told by its opening.
    everything = range(len(blocks))
    paragraphs = (block for block in others(everything) if block.is_prose)
    return next((block.text for block in chain(best, paragraphs, others(everything))), title)


def excerpt(text: str, wanted: Sequence[Forms]) -> str:
    """An unbroken piece of the text, with "…" where it is cut inside a sentence."""
    if len(text) <= LENGTH:
        return text
    folded = fold(text)
    numbers = {form: number for number, forms in enumerate(wanted) for form in forms.found}
    spots = [(m.start(), numbers[m[0]]) for m in WORD.finditer(folded) if m[0] in numbers]

    def merit(first: int) -> tuple[int, int]:
        """How many of the words it shows, and how many of them in the query's order."""
        end = bisect_left(spots, (spots[first][0] + LENGTH - LEAD, 0))
        words = [word for _, word in spots[first:end]]
        return len(set(words)), len({a for a, b in pairwise(words) if b == a + 1})

    offset = spots[max(range(len(spots)), key=merit)][0] if spots else 0
    if len(folded) != len(text):  # As from "ß" to "ss".
        offset = bisect_left(range(len(text)), offset, key=lambda end: len(fold(text[:end])))
    return _cut(text, offset)


def _cut(text: str, offset: int) -> str:
    """From the start of the sentence at `offset`, if that is near, and between words."""
    start = max(0, min(offset - LEAD, len(text) - LENGTH))
    if start and (sentence_end := SENTENCE_END.search(text, start, offset)):
        piece = text[sentence_end.end() :]
    else:
        piece = "…" + text[text.find(" ", start, offset) + 1 or start :] if start else text
    if len(piece) <= LENGTH + 1:
        return piece
    space = piece.rfind(" ", LENGTH - LEAD // 2, LENGTH)
    piece = piece[: space if space > 0 else LENGTH]
    return piece if piece.endswith((".", "!", "?", "。")) else piece + "…"

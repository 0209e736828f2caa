"""The piece of a page that shows best why it was found.

The index chooses the block, so that the rest of a long page is never read.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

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
    texts: Mapping[int, bytes],
) -> Iterator[str]:
    """One for each of the `texts`, which are packed blocks by their page's key."""
    telling = list(dict.fromkeys(query.words[place] for place in query.telling))
    wanted = [found[word] for word in telling]
    wanted += [in_a_row([found[word] for word in phrase]) for phrase in query.phrases]
    for packed, line_ends in zip(texts.values(), index.line_ends(list(texts)), strict=True):
        block = best_block(packed, line_ends, wanted)
        yield excerpt(block.text, [forms[word] for word in telling]) if block else ""


def best_block(packed: bytes, line_ends: np.ndarray, wanted: Sequence[Matches]) -> Block | None:
    """The first that holds most of what is wanted, and of those a paragraph if there is one."""
    blocks = unpack(packed, list[Raw])
    edges = line_ends[-len(blocks) - 1 :]  # Its title and anchors come before its blocks.
    held, is_text, is_long = np.zeros((3, len(blocks)))
    for matches in wanted:
        first, last = matches.positions.searchsorted((edges[0], edges[-1]))
        if first == last:
            continue
        lines = edges.searchsorted(matches.positions[first:last]) - 1
        marks = matches.marks[first:last]
        held[lines] += 1 + 1 / (2 + len(lines))  # The rarer on the page, the more it tells.
        is_text[lines] = marks & FIELD_BITS == Field.TEXT
        is_long[lines] = marks >> LENGTH_SHIFT == LONG_LINE
    if held.any():
        return msgpack.decode(blocks[np.lexsort((-is_long, -is_text, -held))[0]], type=Block)
    # It was found by its title or by links to it, so its opening tells most.
    decoded = (msgpack.decode(block, type=Block) for block in blocks)
    first = next(decoded, None)
    return first if not first or first.is_prose else next((b for b in decoded if b.is_prose), first)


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
    return cut(text, offset)


def cut(text: str, offset: int) -> str:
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

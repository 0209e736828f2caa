"""The piece of a page that shows best why it was found."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from hiersum.model.content import Block
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.words import UNSPACED, fold

LENGTH = 220
"""In characters. Longer, and ten hits overflow a screen; shorter, and few sentences are whole."""
LEAD = 70
"""How much may come before the first word found. More, and the later ones fall off the end."""
SENTENCE_END = re.compile(r"[.!?] |[。！？]")
SPACED_LETTER = re.compile(rf"[^\W_{UNSPACED}]")

Spot = tuple[int, int]
"""An offset in a block's folded text, and the number of the query's word that stands there."""


def snippet(blocks: Sequence[Block], wanted: Sequence[Forms]) -> str:
    """An unbroken piece of one block, with "…" where it is cut inside a sentence."""
    folded = [fold(block.text) for block in blocks]
    spots = spots_in(folded, wanted)
    if not spots:
        opening = next((block for block in blocks if block.is_prose), blocks[0] if blocks else None)
        return cut(opening.text, 0) if opening else ""
    # The rarer a word is on the page, the more it tells.
    counts = Counter(word for found in spots.values() for _, word in found)

    def merit(window: tuple[int, list[Spot]]) -> tuple[int, float, int, bool, int]:
        number, inside = window
        block, words = blocks[number], {word for _, word in inside}
        is_text = not block.linked and block.kind not in ("heading", "title")
        rarity = sum(1 / counts[word] for word in sorted(words))
        return len(words), rarity, is_text, block.is_prose, min(len(block.text), LEAD)

    number, inside = max(((n, w) for n in sorted(spots) for w in windows(spots[n])), key=merit)
    text = blocks[number].text
    return cut(text, unfolded(text, folded[number], inside[0][0]))


def spots_in(texts: Sequence[str], wanted: Sequence[Forms]) -> dict[int, list[Spot]]:
    whole = "\n".join(texts) + "\n"
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    spots = defaultdict(list)
    for word, forms in enumerate(wanted):
        for start in occurrences(whole, forms):
            number = bisect_right(starts, start) - 1
            spots[number].append((start - starts[number], word))
    return {number: sorted(found) for number, found in spots.items()}


def occurrences(text: str, forms: Forms) -> Iterator[int]:
    """A search that begins with plain letters is many times as fast as one for every word."""
    is_spaced = SPACED_LETTER.match(forms.word)
    endings = sorted((form[len(forms.prefix) :] for form in forms.found), key=len, reverse=True)
    for match in re.finditer(f"{re.escape(forms.prefix)}(?:{'|'.join(endings)})", text):
        start, end = match.span()
        if not (is_spaced and SPACED_LETTER.search(text[start - 1] + text[end])):
            yield start


def windows(spots: list[Spot]) -> Iterator[list[Spot]]:
    for first, (offset, _) in enumerate(spots):
        yield spots[first : bisect_left(spots, (offset + LENGTH - LEAD, 0))]


def unfolded(text: str, folded: str, offset: int) -> int:
    """Folding may have changed the length, as from "ß" to "ss"."""
    if len(text) == len(folded):
        return offset
    return bisect_left(range(len(text)), offset, key=lambda end: len(fold(text[:end])))


def cut(text: str, offset: int) -> str:
    """From the start of the sentence at `offset`, if that is near, and between words."""
    earliest = max(0, min(offset - LEAD, len(text) - LENGTH))
    ends = [match.end() for match in SENTENCE_END.finditer(text, earliest, offset)]
    if not earliest or ends:
        start, before = ends[0] if earliest else 0, ""
    else:
        start, before = text.find(" ", earliest, offset) + 1 or earliest, "…"
    if len(text) - start <= LENGTH:
        return before + text[start:]
    space = text.rfind(" ", start + LENGTH - LEAD // 2, start + LENGTH)
    return f"{before}{text[start : space if space > 0 else start + LENGTH]}…"

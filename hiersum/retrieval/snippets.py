"""The place on a page that answers a query.

The index and the vectors choose the block, so that the rest of a long page is never decoded.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote, unquote

import numpy as np
from msgspec import Raw, msgpack

from hiersum.model.catalog import CatalogEntry
from hiersum.model.content import Block
from hiersum.packing import unpack
from hiersum.read.formats import is_web_page
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.ranking import Lookup
from hiersum.retrieval.weights import AROUND
from hiersum.retrieval.words import WORD, fold

SNIPPET, PASSAGE = 220, 900
"""In characters. Longer, and ten hits overflow a screen or an assistant's answer; shorter, and few
sentences or answers are whole."""
LEAD = 70
"""How much may come before the first word found. More, and the later ones fall off the end."""
SCREEN = 1500
"""In characters. An anchor that is further above a block opens the page with that out of sight."""
CANDIDATES = 12
"""The best blocks, among which prose is preferred. Fewer, and all may be headings or cells."""
SENTENCE_END = re.compile(r"[.!?] |[。！？]")
TEXT_FRAGMENT, FRAGMENT_WORDS = ":~:text=", 6


class Place(NamedTuple):
    snippet: str
    passage: str
    anchor: str | None
    coverage: float
    """The largest share of the query that one block holds, with its surroundings and the title."""


def place_in(
    lookup: Lookup,
    page: int,
    line_ends: np.ndarray,
    text: tuple[CatalogEntry, bytes],
    passages: tuple[np.ndarray, np.ndarray] | None,
) -> Place:
    """`text` has the packed blocks; `passages` has each one's first block and cosine."""
    title, raw = text[0].title, unpack(text[1], list[Raw])
    edges = line_ends[-len(raw) - 1 :]  # The lines of its head come before its blocks.
    start, end = lookup.index.starts[page], line_ends[-1]
    firsts, lasts = edges[:-1], edges[1:]
    own, around, in_title, in_head = np.zeros(len(raw)), np.zeros(len(raw)), 0.0, 0.0
    for need, share in zip(lookup.needs, lookup.rarities / lookup.rarities.sum(), strict=True):
        at = need.positions[slice(*need.positions.searchsorted((start, end)))]
        if len(at) and at[0] < line_ends[0]:
            in_title += share
        else:
            own += share * _within(at, firsts, lasts)
        if len(at) and at[0] < edges[0]:
            in_head += share
        else:
            around += share * _within(at, firsts - AROUND, lasts + AROUND)
    scores = own + around / 2
    for phrase in lookup.query.phrases:
        scores += _within(lookup.run(phrase).positions, firsts, lasts) / 2
    if passages:
        starts, cosines = passages
        best = np.zeros(len(raw) + 1)
        np.maximum.at(best, starts, cosines)  # A long block has several passages.
        scores += best[starts[starts.searchsorted(np.arange(len(raw)), "right") - 1]]
    if np.isclose(in_title, 1):  # The whole page answers, and is best told by its opening.
        scores = np.linspace(0.1, 0, min(len(raw), CANDIDATES))

    def block(number: int) -> Block:
        return msgpack.decode(raw[number], type=Block)

    def score(number: int) -> float:
        found = block(number)
        fullness = min(len(found.text), SNIPPET) / SNIPPET
        return float(scores[number]) + (found.is_prose + fullness) / 8 - 9 * (found.text in title)

    coverage = in_head + around.max(initial=0)
    if not raw:
        return Place(title, title, None, coverage)
    chosen = max(np.argsort(-scores, kind="stable")[:CANDIDATES].tolist(), key=score)
    wanted = [lookup.forms[lookup.query.words[place]] for place in lookup.query.keywords]
    whole, snippet = block(chosen).text, excerpt(block(chosen).text, wanted)
    before = _fitting(map(block, range(chosen - 1, -1, -1)), (PASSAGE - len(whole)) // 4)
    room = PASSAGE - len(whole) - sum(map(len, before))
    after = _fitting(map(block, range(chosen + 1, len(raw))), room)
    passage = "\n".join([*before[::-1], excerpt(whole, wanted, PASSAGE), *after])
    anchor = _anchor(text[0], map(block, range(chosen, -1, -1)), snippet)
    return Place(snippet, passage, anchor, coverage)


def _within(positions: np.ndarray, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    return np.asarray(positions.searchsorted(firsts) < positions.searchsorted(lasts))


def _fitting(blocks: Iterable[Block], room: int) -> list[str]:
    texts = []
    for block in blocks:
        if (room := room - len(block.text) - 1) < 0:
            break
        texts.append(block.text)
    return texts


def _anchor(page: CatalogEntry, upwards: Iterator[Block], snippet: str) -> str | None:
    """That of the first block or of one above it; or in HTML, if that is far, a text fragment."""
    if page.url.partition("#")[2].startswith(("/", "!")):  # A script's route is the fragment.
        return None
    first, distance = next(upwards), 0
    if first.anchor:
        return first.anchor
    for block in upwards:
        if (distance := distance + len(block.text)) > SCREEN and is_web_page(page.media_type):
            break
        if block.anchor:
            return block.anchor
    if distance < SNIPPET or not is_web_page(page.media_type):
        return None
    words = (first.text if snippet.startswith("…") else snippet).split()
    opening = re.split("[，。！？、…]", " ".join(words[:FRAGMENT_WORDS]))[0]
    return TEXT_FRAGMENT + quote(opening, safe="").replace("-", "%2D") if opening else None


def block_at(blocks: Sequence[Block], anchor: str) -> int | None:
    """The number of the block that an anchor opens its page at."""
    wanted = unquote(anchor)
    opening = wanted.removeprefix(TEXT_FRAGMENT)
    for number, block in enumerate(blocks if opening else ()):
        if opening in block.text if opening != wanted else unquote(block.anchor) == wanted:
            return number
    return None


def excerpt(text: str, wanted: Sequence[Forms], length: int = SNIPPET) -> str:
    """An unbroken piece of the text, with "…" where it is cut inside a sentence."""
    if len(text) <= length:
        return text
    folded = fold(text)
    numbers = {form: number for number, forms in enumerate(wanted) for form in forms.found}
    spots = [(m.start(), numbers[m[0]]) for m in WORD.finditer(folded) if m[0] in numbers]

    def score(first: int) -> tuple[int, int]:
        """How many of the words it shows, and how many of them in the query's order."""
        end = bisect_left(spots, (spots[first][0] + length - LEAD, 0))
        words = [word for _, word in spots[first:end]]
        return len(set(words)), len({a for a, b in pairwise(words) if b == a + 1})

    offset = spots[max(range(len(spots)), key=score)][0] if spots else 0
    if len(folded) != len(text):  # As from "ß" to "ss".
        offset = bisect_left(range(len(text)), offset, key=lambda end: len(fold(text[:end])))
    return _cut(text, offset, length)


def _cut(text: str, offset: int, length: int) -> str:
    """From the start of the sentence at `offset`, if that is near, and between words."""
    start = max(0, min(offset - LEAD, len(text) - length))
    if start and (sentence_end := SENTENCE_END.search(text, start, offset)):
        piece = text[sentence_end.end() :]
    else:
        piece = "…" + text[text.find(" ", start, offset) + 1 or start :] if start else text
    if len(piece) <= length + 1:
        return piece
    space = piece.rfind(" ", length - LEAD // 2, length)
    piece = piece[: space if space > 0 else length]
    return piece if piece.endswith((".", "!", "?", "。")) else piece + "…"

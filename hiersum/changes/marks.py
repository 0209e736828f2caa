"""The words of a line, and marking those by which two versions of it differ."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from hiersum.changes.records import Difference

FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
LINK = re.compile(r" ?<(\w+://\S+?)>")
"""How a diff shows where a link leads."""
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f\u0900-\u0dff"
_TOKEN = re.compile(rf"<\w+://\S+?>|\d+(?:[.,:/]\d+)+|(?:[^\W{_UNSPACED}]|[{_ACCENTS}])+|.", re.S)
"""A link's URL, a figure, a word, or one character of a script that has no spaces."""
_FULL_STOP = re.compile(r"[.!?。！？।؟]\W*$")
MIN_SENTENCE_WORDS = 5
"""With fewer, a full stop does not make a sentence of "Posted 3 May."."""
MAX_TOKENS = 400
"""A longer stretch of differences is marked whole, since difflib takes quadratic time."""
MIN_KEPT = 6
"""Fewer bytes between two changes, such as " and ", would only break the mark into scraps."""


class Piece(NamedTuple):
    text: str
    differs: bool


def tokens_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if not token.isspace()]


def words_in(text: str, figures: bool = False) -> list[str]:
    """In lower case. In a script without spaces, each character is one."""
    is_word = str.isalnum if figures else str.isalpha
    return [token for token in _TOKEN.findall(text.lower()) if is_word(token[0])]


def is_sentence(text: str) -> bool:
    return bool(_FULL_STOP.search(text[-6:])) and len(words_in(text)) >= MIN_SENTENCE_WORDS


def marked(entry: Difference) -> tuple[list[Piece], list[Piece]]:
    """`was` and `now`, each in pieces that join to the whole. A missing side has none."""
    return marked_texts(entry.was or "", entry.now or "")


def marked_texts(before: str, after: str) -> tuple[list[Piece], list[Piece]]:
    was, now = _TOKEN.findall(before), _TOKEN.findall(after)
    head, tail = common_ends(was, now)
    old, new = was[head : len(was) - tail], now[head : len(now) - tail]
    same = [(0, 0, head), (len(was) - tail, len(now) - tail, tail)]
    if max(len(old), len(new)) <= MAX_TOKENS:
        blocks = SequenceMatcher(str.isspace, old, new, autojunk=False).get_matching_blocks()
        worded = (b for b in blocks if len("".join(old[b.a : b.a + b.size]).encode()) >= MIN_KEPT)
        same += [(head + a, head + b, size) for a, b, size in worded]
    return (
        _pieces(was, (range(a, a + size) for a, _, size in same)),
        _pieces(now, (range(b, b + size) for _, b, size in same)),
    )


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items both begin with, and how many of the rest both end with."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    return head, next((n for n in range(most - head) if old[~n] != new[~n]), most - head)


def _pieces(tokens: Sequence[str], same: Iterable[range]) -> list[Piece]:
    kept = {place for stretch in same for place in stretch}
    runs = groupby(range(len(tokens)), lambda place: place not in kept)
    return [Piece("".join(tokens[place] for place in run), differs) for differs, run in runs]


def differing(was: str | None, now: str | None) -> tuple[str, str]:
    """Only the marked words of each."""
    sides = marked_texts(was or "", now or "")
    old, new = (" ".join(piece.text.strip() for piece in side if piece.differs) for side in sides)
    return old, new

"""Marking the words by which two versions of a sentence differ."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from hiersum.changes.records import Difference

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
ACCENTS = "\u0300-\u036f\u0900-\u0dff"
TOKEN = re.compile(rf"<\w+://\S+?>|\d+(?:[.,:/]\d+)+|(?:[^\W{UNSPACED}]|[{ACCENTS}])+|.", re.DOTALL)
"""A link's URL, a figure, a word, or one character of a script that has no spaces."""
MAX_TOKENS = 400
"""A longer stretch of differences is marked whole, since difflib takes quadratic time."""
MIN_KEPT = 6
"""Fewer bytes between two changes, such as " and ", would only break the mark into scraps."""


class Piece(NamedTuple):
    text: str
    differs: bool


def marked(difference: Difference) -> tuple[list[Piece], list[Piece]]:
    """`was` and `now`, each in pieces that join to the whole. A missing side has none."""
    was, now = TOKEN.findall(difference.was or ""), TOKEN.findall(difference.now or "")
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


def differing(difference: Difference) -> tuple[str, str]:
    """Only the marked words of `was`, and of `now`."""
    was, now = (" ".join(p.text.strip() for p in side if p.differs) for side in marked(difference))
    return was, now

"""Lining up two sequences, in time that grows with their length and not with its square."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hiersum.changes.marks import common_ends

MAX_MATCHED = 100
"""difflib lines up stretches to this length. It does well on repeats, but takes quadratic time."""
MAX_PASSES = 4
"""How often a stretch is split at its unique items. Each pass may cost as much as the first."""


class Gap(NamedTuple):
    """Where two sequences differ, between items that they agree on. One side may be empty."""

    old: range
    new: range


def gaps(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Gap]:
    """Patience diff: the items that occur once on each side anchor the rest."""
    found = [Gap(range(len(old)), range(len(new)))]
    for _ in range(MAX_PASSES):
        found = [part for gap in found for part in _split(gap, old, new) if part.old or part.new]
    return found


def _split(gap: Gap, old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Gap]:
    was, now = [old[n] for n in gap.old], [new[n] for n in gap.new]
    head, tail = common_ends(was, now)
    a, b = gap.old[head : len(was) - tail], gap.new[head : len(now) - tail]
    was, now = was[head : head + len(a)], now[head : head + len(b)]
    parts, i, j = [], 0, 0
    for x, y in _unique_anchors(was, now) or _repeated_anchors(was, now):
        parts.append(Gap(a[i:x], b[j:y]))
        i, j = x + 1, y + 1
    return [*parts, Gap(a[i:], b[j:])]


def _unique_anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest run of unique items that are in the same order on both sides."""
    in_old, in_new = Counter(old), Counter(new)
    where = {item: n for n, item in enumerate(new) if in_old[item] == in_new[item] == 1}
    matches = {where[item]: n for n, item in enumerate(old) if item in where}
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    for place in matches:
        length = bisect_left(ends, place)
        previous[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    run, last = [], ends[-1] if ends else None
    while last is not None:
        run.append((matches[last], last))
        last = previous[last]
    return run[::-1]


def _repeated_anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    if max(len(old), len(new)) > MAX_MATCHED or set(old).isdisjoint(new):
        return [(n, n) for n, (a, b) in enumerate(zip(old, new, strict=False)) if a == b]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(a + n, b + n) for a, b, size in blocks for n in range(size)]

"""Which segments an update keeps, and which pages it must index."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hiersum.retrieval.segment import REMOVED, Segment

WORDS_PER_SEGMENT = 600_000
"""More, and building one takes much memory; fewer, and a query of a large site reads many rows."""


class Plan(NamedTuple):
    revised: dict[int, Segment]
    """The segments that lose some pages."""
    dropped: list[int]
    to_index: set[int]


def plan_update(
    segments: Mapping[int, Segment], words: Mapping[int, int], stamps: Mapping[int, int]
) -> Plan:
    """`words` has the size of each page that is to be in the index, and `stamps` its stamp.

    A segment is written again once half of it is gone. A small one joins the new pages if it is no
    larger than they are, as in a binary counter, so that nightly updates leave few segments.
    """
    live = {
        id: {key for key, stamp in old.pages[["key", "stamp"]].tolist() if stamps.get(key) == stamp}
        for id, old in segments.items()
    }
    sizes = {id: sum(map(words.__getitem__, keys)) for id, keys in live.items()}
    plan = Plan({}, [], set(words).difference(*live.values()))
    pending = sum(map(words.__getitem__, plan.to_index))
    for id in sorted(segments, key=sizes.__getitem__):
        pages = segments[id].pages.copy()
        if 2 * len(live[id]) <= len(pages) or sizes[id] <= min(pending, WORDS_PER_SEGMENT // 2):
            plan.dropped.append(id)
            plan.to_index.update(live[id])
            pending += sizes[id]
        elif len(live[id]) < np.count_nonzero(pages["key"] != REMOVED):
            pages["key"][~np.isin(pages["key"], list(live[id]))] = REMOVED
            plan.revised[id] = replace(segments[id], page_rows=pages.tobytes())
    return plan


def in_segments(words: Mapping[int, int]) -> list[list[int]]:
    """These pages' keys, cut into the lists that make a segment each."""
    groups: dict[int, list[int]] = {}
    total = 0
    for key, size in words.items():
        groups.setdefault(total // WORDS_PER_SEGMENT, []).append(key)
        total += size
    return list(groups.values())

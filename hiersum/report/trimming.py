"""As much of a tree as a report can hold. Every topic and page stays."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from hiersum.model.tree import Topic

MAX_SUMMARY_BYTES, MAX_OUTLINE_BYTES = 4_000_000, 3_000_000
"""More, and a large site's report is slow to open; less, and a big manual's topics lose theirs."""


class Trimmed(NamedTuple):
    root: Topic
    without_summary: set[str]
    without_outline: set[str]


def trimmed(root: Topic) -> Trimmed:
    """The smallest topics lose their outlines, and then their summaries."""
    by_size = sorted(root.walk(), key=lambda topic: -topic.size)

    def beyond(part: Callable[[Topic], object], room: int) -> set[str]:
        having = list(filter(part, by_size))
        for place, topic in enumerate(having):
            if (room := room - len(msgspec.json.encode(part(topic)))) < 0:
                return {topic.id for topic in having[place:]}
        return set()

    summaries = beyond(lambda topic: topic.summary, MAX_SUMMARY_BYTES)
    outlines = beyond(lambda topic: topic.outline, MAX_OUTLINE_BYTES)

    def trim(topic: Topic) -> Topic:
        return replace(
            topic,
            summary=() if topic.id in summaries else topic.summary,
            outline=None if topic.id in outlines else topic.outline,
            children=tuple(map(trim, topic.children)),
        )

    return Trimmed(trim(root) if summaries or outlines else root, summaries, outlines)

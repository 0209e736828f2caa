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
    """The smallest topics lose their outlines, and then their summaries. Subjects go apart."""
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
            overview=replace(topic.overview, subjects=()),
            children=tuple(map(trim, topic.children)),
        )

    return Trimmed(trim(root), summaries, outlines)


def subjects_by_number(root: Topic) -> dict[str, list[tuple[str, list[int]]]]:
    """Each topic's subjects, with their pages' places in the tree, for URLs take more room."""
    pages = (page for topic in root.walk() for page in topic.pages)
    places = {page.url: place for place, page in enumerate(pages)}
    return {
        topic.id: [(subject.text, [places[url] for url in subject.urls]) for subject in subjects]
        for topic in root.walk()
        if (subjects := topic.overview.subjects)
    }

"""Reading the index: where a word, in any of its forms, or a run of words stands."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hiersum.packing import unpack
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.segment import FIELD_BITS, PAGE, REMOVED, Postings, Segment

Place = tuple[str, int]
"""A block's first word, and its segment."""
BlockReader = Callable[[set[Place]], Mapping[Place, bytes]]
LAST_CHARACTER = chr(0x10FFFF)


class Matches(NamedTuple):
    positions: np.ndarray
    """In ascending order, counted through all segments."""
    marks: np.ndarray
    is_exact: np.ndarray
    """Whether it is spelt there as in the query."""

    @property
    def fields(self) -> np.ndarray:
        return np.asarray(self.marks & FIELD_BITS)

    def at(self, chosen: np.ndarray) -> "Matches":
        return Matches(self.positions[chosen], self.marks[chosen], self.is_exact[chosen])


NOWHERE = Matches(np.empty(0, np.int64), np.empty(0, np.uint8), np.empty(0, bool))


class Index:
    """All segments as one."""

    def __init__(self, segments: Mapping[int, Segment], read_blocks: BlockReader) -> None:
        self.segments, self.read_blocks = segments, read_blocks
        *offsets, size = accumulate((segment.size for segment in segments.values()), initial=0)
        self.offsets = dict(zip(segments, offsets, strict=True))
        self.pages = np.frombuffer(b"".join(s.page_rows for s in segments.values()), PAGE)
        counts = [len(segment.pages) for segment in segments.values()]
        self.starts = self.pages["start"] + np.repeat(offsets, counts)
        self.ends = np.append(self.starts[1:], size)
        self.is_live = self.pages["key"] != REMOVED
        self.homes = np.repeat(list(segments), counts)

    @cached_property
    def languages(self) -> list[str]:
        """The site's main language first."""
        pages = Counter(self.pages["language"][self.is_live].tolist())
        return [code.decode() for code in sorted(pages, key=lambda code: (-pages[code], code))]

    @cached_property
    def relative_lengths(self) -> np.ndarray:
        lengths = self.pages["length"]
        return np.asarray(lengths / max(1, lengths[self.is_live].mean()))

    def pages_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def holders(self, matches: Matches) -> np.ndarray:
        """For each page, whether it has one of them. A page that has left its segment has none."""
        counts = np.bincount(self.pages_at(matches.positions), minlength=len(self.pages))
        return np.asarray((counts > 0) & self.is_live)

    def idf(self, holders: np.ndarray) -> float:
        having, pages = np.count_nonzero(holders), np.count_nonzero(self.is_live)
        return float(np.log1p((pages - having + 0.5) / (having + 0.5)))

    def near(self, one: Matches, other: Matches, window: int) -> Matches:
        """Where the first has the other within so many words, before or after it on its page."""
        pages = self.pages_at(one.positions)
        first = np.maximum(one.positions - window, self.starts[pages])
        end = np.minimum(one.positions + window + 1, self.ends[pages])
        return one.at(other.positions.searchsorted(first) < other.positions.searchsorted(end))

    def line_ends(self, pages: Sequence[int]) -> Iterator[np.ndarray]:
        """For each of these pages, the position after each of its lines."""
        ids = sorted({int(self.homes[page]) for page in pages})
        rows = self.read_blocks({("", id) for id in ids})
        own = (unpack(rows["", id], Postings).occurrences(0)[0] + self.offsets[id] for id in ids)
        ends = np.concatenate([NOWHERE.positions, *own])
        for page in pages:
            yield ends[ends.searchsorted(self.starts[page]) : ends.searchsorted(self.ends[page])]

    def look_up(self, wanted: Sequence[Forms]) -> dict[str, Matches]:
        places = {forms.word: list(self._blocks_with(forms.prefix)) for forms in wanted}
        rows = self.read_blocks({place for found in places.values() for place in found})
        return {
            forms.word: merged(
                matches
                for first, id in places[forms.word]
                for matches in _matches_in(
                    unpack(rows[first, id], Postings), forms, self.offsets[id]
                )
            )
            for forms in wanted
        }

    def _blocks_with(self, prefix: str) -> Iterator[Place]:
        for id, segment in self.segments.items():
            start = max(1, bisect_right(segment.first_words, prefix) - 1)
            end = bisect_right(segment.first_words, prefix + LAST_CHARACTER)
            yield from ((first, id) for first in segment.first_words[start:end])


def _matches_in(block: Postings, forms: Forms, offset: int) -> Iterator[Matches]:
    end = bisect_left(block.words, forms.prefix + LAST_CHARACTER)
    for number in range(bisect_left(block.words, forms.prefix), end):
        if forms.includes(word := block.words[number]):
            positions, marks = block.occurrences(number)
            yield Matches(positions + offset, marks, np.full(len(marks), word == forms.word))


def merged(parts: Iterable[Matches]) -> Matches:
    whole = Matches(*map(np.concatenate, zip(NOWHERE, *parts, strict=True)))
    return whole.at(np.argsort(whole.positions, kind="stable"))


def in_a_row(words: Sequence[Matches]) -> Matches:
    """Where these words follow each other, by the place of the first."""
    found, *rest = words
    for step, word in enumerate(rest, 1):
        if not len(word.positions):
            return NOWHERE
        places = np.searchsorted(word.positions, found.positions + step)
        follower = word.at(np.minimum(places, len(word.positions) - 1))
        found = found._replace(is_exact=found.is_exact & follower.is_exact)
        found = found.at(follower.positions == found.positions + step)
    return found

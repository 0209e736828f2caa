"""A segment of the index: where each word stands in some pages.

The pages' lines are laid end to end, with a gap after each, and a position counts words from the
segment's start. The vocabulary is sorted and cut into blocks, as in an SSTable, so that a segment
takes few rows, and the forms of a word lie together.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from hiersum.model.content import Block
from hiersum.packing import pack, unpack
from hiersum.retrieval.fields import Field, Line, block_lines
from hiersum.retrieval.weights import LONG_LINE
from hiersum.retrieval.words import MAX_LETTERS, SIGNS, closed_up, words

POSITIONS_PER_BLOCK = 4000
"""More, and a query unpacks much that it does not need; fewer, and a build writes many rows."""

PAGE = np.dtype(
    [
        *[("key", "<i8"), ("start", "<i8"), ("length", "<i4"), ("minor", "u1"), ("language", "S3")],
        *[("stamp", "<i8"), ("vectors", "<i8")],
    ]
)
MINOR_KINDS = {"utility": 1, "listing": 2}
REMOVED = -1
"""The key of a page that has left a segment. Its words stay until the segment is written again."""

# Each position has a byte that says what kind of line it stands in.
FIELD_BITS, OPENS_LINE, LENGTH_SHIFT = 0b111, 0b1000, 4

LINE_END = b"\xff"
"""No UTF-8 text holds it."""
ASCII_BREAKS = bytes(
    n if n > 127 or chr(n).isalnum() or chr(n) in SIGNS + "-" else 32 for n in range(256)
).lower()


class Document(NamedTuple):
    key: int
    kind: str
    language: str
    head: list[Line]
    packed_blocks: bytes
    stamp: int = 0
    """A hash of all that its place in the index depends on."""
    vectors: int = 0
    """The key of its vectors, if it has any."""
    centre: bytes = b""


class Segment(Struct, frozen=True):
    page_rows: bytes
    size: int
    """How many positions it has."""
    first_words: list[str]
    """The first word of each block. The first block has the empty word, which ends each line."""
    model: str | None = None
    """That of its pages' vectors."""
    centres: bytes = b""
    """The first row of each page that has vectors. A query scans these, and reads few others."""

    @property
    def pages(self) -> np.ndarray:
        return np.frombuffer(self.page_rows, PAGE)


class Postings(Struct, frozen=True):
    """A block of words, with their positions one word after another."""

    words: list[str]
    ends: list[int]
    """Where each word's positions end."""
    steps: bytes
    """From each position to the next, with all low bytes first, which compresses well."""
    marks: bytes

    def occurrences(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of one of its words, and their marks."""
        span = slice(self.ends[number - 1] if number else 0, self.ends[number])
        planes = np.frombuffer(self.steps, np.uint8).reshape(4, -1)[:, span]
        steps = np.column_stack(tuple(planes)).view("<u4")
        return steps.cumsum(dtype=np.int64), np.frombuffer(self.marks, np.uint8)[span]


def build_segment(
    model: str | None, documents: Sequence[Document]
) -> tuple[Segment, bytes, list[bytes]]:
    """A segment, its packed vocabulary, and the packed postings of each of its blocks."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    runs, fields, first_lines = [], bytearray(), []
    for document in documents:
        first_lines.append(len(fields))
        lines = document.head + block_lines(unpack(document.packed_blocks, list[Block]))
        fields.extend([field for field, _ in lines])
        text = (b" %b " % LINE_END).join([*(text.encode() for _, text in lines), b""])
        found = text.translate(ASCII_BREAKS).split()
        runs.append(np.fromiter(map(numbers.__getitem__, found), np.int32, len(found)))
    vocabulary, stream, positions = _spelt_out(list(numbers), np.concatenate(runs))

    line_starts = np.append(0, positions[stream == 0] + 1)
    lengths, kinds = np.diff(line_starts) - 1, np.frombuffer(fields, np.uint8)
    line_marks = kinds | np.minimum(lengths, LONG_LINE).astype(np.uint8) << LENGTH_SHIFT
    marks = np.repeat(line_marks, lengths + 1)
    marks[line_starts[:-1]] |= OPENS_LINE

    rows = [
        (d.key, 0, 0, MINOR_KINDS.get(d.kind, 0), d.language.encode(), d.stamp, d.vectors)
        for d in documents
    ]
    pages = np.array(rows, PAGE)
    pages["start"] = line_starts[first_lines]
    pages["length"] = np.add.reduceat(lengths * (kinds != Field.ANCHOR), first_lines)
    blocks = list(_inverted(vocabulary, stream, positions, marks))
    first_words, centres = [b.words[0] for b in blocks], b"".join(d.centre for d in documents)
    segment = Segment(pages.tobytes(), len(marks), first_words, model, centres)
    return segment, pack(vocabulary), list(map(pack, blocks))


def _spelt_out(
    runs: Sequence[bytes], stream: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """From a stream of runs between ASCII breaks, to words and their positions. 0 ends a line.

    Most runs are met many times, and are one plain word, so few need a closer look.
    """
    spellings = [_words_of(run) for run in runs]
    vocabulary = sorted({word for spelling in spellings for word, _ in spelling})
    number = {word: place for place, word in enumerate(vocabulary)}
    flat = np.array([(number[word], step) for spelling in spellings for word, step in spelling])
    sizes = np.array(list(map(len, spellings)), np.int32)
    counts = sizes[stream]
    shifts = sizes.cumsum(dtype=np.int32)[stream] - counts.cumsum(dtype=np.int32)
    places = np.repeat(shifts, counts) + np.arange(counts.sum(), dtype=np.int32)
    # NumPy sorts 16 bits by radix, several times as fast as more.
    numbers = flat[:, 0].astype(np.min_scalar_type(len(vocabulary)))
    return vocabulary, numbers[places], flat[:, 1][places].cumsum() - 1


def _words_of(run: bytes) -> list[tuple[str, int]]:
    """Each word, and its step from the one before. "email" stands where the e of "e-mail" does."""
    if run == LINE_END or (run.isalnum() and len(run) <= MAX_LETTERS):
        return [(run.decode(errors="ignore"), 1)]
    found = [(word, 1) for word in words(run.decode())]
    if whole := closed_up(run.decode()):
        found.insert(1, (whole, 0))
    return found


def _inverted(
    vocabulary: list[str], stream: np.ndarray, positions: np.ndarray, marks: np.ndarray
) -> Iterator[Postings]:
    positions, ends = positions[np.argsort(stream, kind="stable")], np.bincount(stream).cumsum()
    steps = np.diff(positions, prepend=0)
    steps[ends[:-1]] = positions[ends[:-1]]
    planes, marks = steps.astype("<u4").view(np.uint8).reshape(-1, 4).T, marks[positions]
    # A block begins with the word that passes a multiple of the size, so a common one stands apart.
    cuts = np.flatnonzero(np.diff(ends // POSITIONS_PER_BLOCK)) + 1
    for first, last in pairwise(sorted({0, 1, *cuts.tolist(), *(cuts + 1).tolist(), len(ends)})):
        span = slice(ends[first - 1] if first else 0, ends[last - 1])
        own_ends = (ends[first:last] - span.start).tolist()
        yield Postings(
            vocabulary[first:last], own_ends, planes[:, span].tobytes(), marks[span].tobytes()
        )

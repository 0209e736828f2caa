"""What a page's passages mean. Nothing here depends on the rest of the site."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from hiersum.meaning import embedder
from hiersum.model.content import Block
from hiersum.packing import unpack

PASSAGE_CHARACTERS = 700
"""Longer, and one answer is lost among others; shorter, and a site has many more vectors."""
PIECE = re.compile(
    rf"(?s).{{1,{2 * PASSAGE_CHARACTERS}}}$|.{{1,{PASSAGE_CHARACTERS}}}(?:[.!?] |[。！？])"
    rf"|.{{1,{PASSAGE_CHARACTERS}}}"
)
"""A block, or of a long one some sentences."""
TABLE_SHARE = 1 / 3
"""Of a cosine, beside a sentence model. At 0, fewer questions find their page."""
MARKS = bytes.maketrans(b'.,;:!?()"[]', b" " * 11)


class Text(NamedTuple):
    """All of a page that its vectors depend on."""

    title: str
    language: str
    blocks: bytes


def _passages(title: str, blocks: Sequence[Block]) -> Iterator[tuple[int, str]]:
    """The number of each passage's first block, and its text. Code and menus say too little."""
    start, text = 0, title
    for number, block in enumerate(blocks):
        if block.linked or block.kind == "code" or block.text == title:
            continue
        is_long = len(block.text) > PASSAGE_CHARACTERS
        for piece in PIECE.findall(block.text) if is_long else [block.text]:
            room = PASSAGE_CHARACTERS // 3 if block.level else PASSAGE_CHARACTERS - len(piece) // 2
            if len(text) > max(room, len(title)):
                yield start, text
                start, text = number, piece
            else:
                text += " " + piece
    yield start, text


def embed(texts: Sequence[str], languages: Sequence[str], model: str | None) -> np.ndarray:
    """A sentence model catches the sense and the table the rare words, so a row joins both."""
    # The table only adds words up, so each counts once, and case and marks not at all.
    words = (text.lower().encode().translate(MARKS).split() for text in texts)
    rows = embedder()([b" ".join(dict.fromkeys(own)).decode() for own in words])
    if not model:
        return rows
    shares = TABLE_SHARE * np.array([[embedder().knows(code)] for code in languages], np.float32)
    return np.hstack([embedder(model)(texts) * np.sqrt(1 - shares), rows * np.sqrt(shares)])


def _row_type(size: int) -> np.dtype[np.void]:
    """A passage's first block, or for a whole page its count of rows; and a vector at any scale."""
    return np.dtype([("start", "<i4"), ("vector", "i1", size)])


def page_vectors(model: str | None, pages: Mapping[int, Text]) -> dict[int, bytes]:
    """For each page, a row for the whole of it, and then one for each passage."""
    cut = {key: [*_passages(p.title, unpack(p.blocks, list[Block]))] for key, p in pages.items()}
    texts = [text for own in cut.values() for _, text in own]
    languages = [pages[key].language for key, own in cut.items() for _ in own]
    vectors = iter(embed(texts, languages, model) if texts else ())
    return {
        key: _rows([start for start, _ in own], np.array([*islice(vectors, len(own))]))
        for key, own in cut.items()
    }


def _rows(starts: list[int], vectors: np.ndarray) -> bytes:
    vectors = np.vstack([vectors.sum(axis=0), vectors])
    rows = np.zeros(len(vectors), _row_type(vectors.shape[1]))
    rows["start"] = len(vectors), *starts
    rows["vector"] = np.rint(127 * vectors / abs(vectors).max(1, keepdims=True, initial=1e-9))
    return rows.tobytes()


def centre_of(content: bytes) -> bytes:
    """The row for the whole page."""
    return content[: len(content) // int.from_bytes(content[:4], "little")]


def cosines(content: bytes, query: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first block of each stored row, and its cosine with the query."""
    rows = np.frombuffer(content, _row_type(len(query)))
    vectors = rows["vector"].astype(np.float32)
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return rows["start"], np.einsum("ij,j->i", vectors, query) / np.maximum(lengths, 1)

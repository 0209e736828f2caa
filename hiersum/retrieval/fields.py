"""A page as the index takes it: lines of text, each in a field."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import unquote

from hiersum.model.content import Block
from hiersum.packing import unpack

MAX_SAME_ANCHORS = 5
"""The same words count for so many links. More, and a "Read more" swamps all that is said else."""
SECTION_NUMBER = re.compile(r"^(\w+ )?([A-Z]|\d+)\.[\d.]* ")
EXTENSION = re.compile(r"(/index)?(\.\w+)?/?$")


class Field(IntEnum):
    """Stored, in three bits."""

    TITLE = 0
    HEADING = 1
    ANCHOR = 2
    """The words of a link to the page."""
    ADDRESS = 3
    TEXT = 4
    CODE = 5
    MENU = 6
    """A line that is little but a link to another page."""
    ABOUT = 7
    """Its description and categories."""


BLOCK_FIELDS = {"title": Field.HEADING, "heading": Field.HEADING, "code": Field.CODE}


class Document(NamedTuple):
    key: int
    url: str
    title: str
    language: str
    is_minor: bool
    """Whether it only lists other pages, or is a form."""
    packed_blocks: bytes
    about: Sequence[str] = ()
    anchors: Sequence[str] = ()


def lines_of(page: Document) -> tuple[list[Field], list[str]]:
    """The field of each line, and its text."""
    name = unquote(EXTENSION.sub("", page.url).rpartition("/")[2])
    anchors = (
        text
        for text, count in sorted(Counter(page.anchors).items())
        for text in [SECTION_NUMBER.sub("", text)] * min(count, MAX_SAME_ANCHORS)
    )
    head = [
        (Field.TITLE, SECTION_NUMBER.sub("", page.title)),
        (Field.ADDRESS, name),
        *((Field.ABOUT, text) for text in page.about),
        *((Field.ANCHOR, text) for text in anchors),
    ]
    blocks, other = unpack(page.packed_blocks, list[Block]), (Field.TEXT, Field.MENU)
    fields = [BLOCK_FIELDS.get(block.kind) or other[block.linked] for block in blocks]
    texts = [SECTION_NUMBER.sub("", b.text) if b.kind == "heading" else b.text for b in blocks]
    return [field for field, _ in head] + fields, [text for _, text in head] + texts

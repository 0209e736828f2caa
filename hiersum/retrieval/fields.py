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
"""The same words count for so many links. More, and a footer's link swamps the page's own words;
fewer, and what many authors call a page counts no more than one remark."""
URL_ENDING = re.compile(r"(/index)?(\.\w+)?/?(#[^/]*)?$")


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
    """The field of each line, and its text. The page's blocks come last, a line each."""
    anchors = sorted(Counter(page.anchors).items())
    head = [
        (Field.TITLE, page.title),
        (Field.ADDRESS, unquote(URL_ENDING.sub("", page.url).rpartition("/")[2])),
        *((Field.ABOUT, text) for text in page.about),
        *((Field.ANCHOR, text) for text, n in anchors for _ in range(min(n, MAX_SAME_ANCHORS))),
    ]
    blocks, other = unpack(page.packed_blocks, list[Block]), (Field.TEXT, Field.MENU)
    fields = [BLOCK_FIELDS.get(block.kind) or other[block.linked] for block in blocks]
    return [f for f, _ in head] + fields, [text for _, text in head] + [b.text for b in blocks]

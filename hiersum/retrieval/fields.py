"""A page as the index takes it: lines of text, each in a field."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from urllib.parse import unquote

from hiersum.model.content import Block, Content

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
Line = tuple[Field, str]


def anchor_texts(pages: Sequence[Content]) -> dict[str, list[str]]:
    """By URL, the words of the links to it in the main text of the others."""
    found = defaultdict(list)
    for page in pages:
        words = dict(zip(page.links, page.link_texts, strict=True))
        for url in page.text_links:
            if url != page.url and words.get(url):
                found[url].append(words[url])
    return found


def head_lines(page: Content, anchors: Iterable[str]) -> list[Line]:
    """What is said of a page, which comes before its blocks."""
    about = [page.metadata.description, *(crumb.label for crumb in page.metadata.categories)]
    counts = sorted(Counter(anchors).items())
    return [
        (Field.TITLE, page.title),
        (Field.ADDRESS, unquote(URL_ENDING.sub("", page.url).rpartition("/")[2])),
        *((Field.ABOUT, text) for text in about if text),
        *((Field.ANCHOR, text) for text, n in counts for _ in range(min(n, MAX_SAME_ANCHORS))),
    ]


def block_lines(blocks: Iterable[Block]) -> list[Line]:
    other = Field.TEXT, Field.MENU
    return [(BLOCK_FIELDS.get(block.kind) or other[block.linked], block.text) for block in blocks]

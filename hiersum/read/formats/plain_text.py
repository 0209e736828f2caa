"""The reader of plain text."""

import re
import zlib

from hiersum.decode import decode
from hiersum.language.languages import language_of
from hiersum.model.content import Block
from hiersum.model.crawl import Body
from hiersum.plain import plain
from hiersum.read.formats.html_preparse import preparse
from hiersum.read.formats.keys import block_key
from hiersum.read.formats.parse import Parse, Selectors, parse_of, sample

__all__ = ["preparse", "read"]


def read(body: Body, selectors: Selectors) -> list[Parse]:
    text = decode(body.content, body.content_type)
    return [_parse_text(body.url, "" if "\0" in text else text)]  # Only binary files have NUL.


def _parse_text(url: str, text: str) -> Parse:
    paragraphs = map(plain, re.split(r"\n\s*\n", "\n".join(text.splitlines())))
    # Plain text has no template: in a place of its own, no paragraph counts as repeated.
    place = zlib.crc32(url.encode())
    blocks = [Block(p, "paragraph", 0, block_key(p, "paragraph", place)) for p in paragraphs if p]
    return parse_of(url, "", blocks, language_of(sample(blocks)))

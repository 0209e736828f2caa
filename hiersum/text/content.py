"""From a parsed page and its site's template to what the later stages need."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from posixpath import basename
from urllib.parse import unquote

import numpy as np

from hiersum.model.content import Block, Content
from hiersum.packing import pack
from hiersum.plain import plain
from hiersum.text.leads import leads
from hiersum.text.mentions import heading_mentions, mentions
from hiersum.text.parse import Parse
from hiersum.text.terms import terms
from hiersum.text.titles import without_number

SKETCH_SIZE = 40
GIST_SIZE = 8
MAX_TITLE = 300


def content_of(page: Parse, title: str, blocks: Sequence[Block]) -> Content:
    """`title` is empty where the page has none of its own; its first heading then serves."""
    headings = [block.text for block in blocks if block.kind == "heading"]
    title = (title or next(iter(headings), page.title))[:MAX_TITLE]
    lines = [terms(block.text, page.language) for block in blocks]
    stems = list(chain.from_iterable(lines))
    opening = leads(blocks, page.url, page.language)
    return Content(
        url=page.url,
        title=title or plain(unquote(basename(page.url.rstrip("/")))),
        language=page.language,
        packed_blocks=pack(blocks),
        terms="\n".join(map(" ".join, lines)),
        heading_terms=heading_terms(headings, page.language),
        title_terms=heading_terms([title], page.language),
        links=page.links,
        text_links=links_of(blocks),
        listed=links_of(block for block in blocks if block.linked),
        trail=page.trail,
        translations=page.translations,
        gist=tuple(term for term, _ in Counter(stems).most_common(GIST_SIZE)),
        sketch=sketch(stems),
        layout=tuple(dict.fromkeys(block.place for block in blocks)),
        leads=opening,
        mentions=mentions(title, opening[0].text, page.language),
        heading_mentions=heading_mentions(headings, page.language),
    )


def links_of(blocks: Iterable[Block]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(link for block in blocks for link in block.links))


def heading_terms(headings: Iterable[str], language: str) -> str:
    return " ".join(terms("\n".join(map(without_number, headings)), language))


def sketch(stems: Sequence[str]) -> tuple[int, ...]:
    """The smallest hashes of the runs of three terms (Broder, 1997)."""
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, stems)), np.uint32)
    runs = (hashes[:-2] * np.uint32(2654435761) + hashes[1:-1]) * np.uint32(40503) + hashes[2:]
    return tuple(np.unique(np.sort(runs)[: 4 * SKETCH_SIZE])[:SKETCH_SIZE].tolist())

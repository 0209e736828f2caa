"""From a parsed page and its site's template to what the later stages need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from posixpath import basename
from urllib.parse import unquote

import numpy as np
from msgspec.structs import replace

from hiersum.decode import decode
from hiersum.language.terms import count_words, term_lines, terms
from hiersum.model.content import Block, Content
from hiersum.model.crawl import Body
from hiersum.packing import pack
from hiersum.plain import plain
from hiersum.read.content.article import article_blocks, is_article
from hiersum.read.content.highlights import highlights_of
from hiersum.read.content.main_text import main_text
from hiersum.read.content.metadata import metadata_of, own_notes
from hiersum.read.content.rules import PageRules
from hiersum.read.content.titles import without_number
from hiersum.read.content.traits import listed_links, traits_of
from hiersum.read.formats.parse import Parse

MINHASH_SIZE = 40
"""Hashes kept of a text. Fewer, and pages that share a part pass for copies."""
RUN_BYTES = 24
"""About three terms, in whole 64-bit words. Shorter runs recur in unrelated pages."""
MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
TOP_TERMS = 8
"""Terms that a link to a page stands for. More, and they drown those of the linking text."""
MAX_TITLE = 300
"""Characters kept of a title. More is a page's text in the wrong element."""


def extract(page: Parse, rules: PageRules, body: Body | None = None) -> Content:
    """A page's main text and evidence. The `body` is given where the rules say they need it."""
    template, title_language = rules.template, rules.title_language
    text = main_text(page, template)
    blocks = text.blocks
    if body and is_article(text.layout):
        blocks = article_blocks(decode(body.content, body.content_type), text.layout) or blocks
    own = [block for block in blocks if not block.shared]
    content = _content_of(page, rules.title, title_language, blocks, own)
    notes = own_notes(text.layout)
    listed = listed_links(text, notes)
    content = replace(
        content,
        metadata=metadata_of(text.layout, notes),
        text_links=tuple(dict.fromkeys((*content.text_links, *listed))),
        listed=listed,
        traits=traits_of(text, content.title, listed),
    )
    highlights = highlights_of(content, blocks, title_language)
    return replace(content, packed_highlights=pack(highlights))


def _content_of(
    page: Parse, title: str, title_language: str, blocks: Sequence[Block], own: Sequence[Block]
) -> Content:
    """`own` are the blocks that are not shared. Without a `title`, their first heading serves."""
    headings = [block.text for block in own if block.kind == "heading"]
    title = (title or next(iter(headings), page.title))[:MAX_TITLE]
    lines = term_lines(["" if block.shared else block.text for block in blocks], page.language)
    return Content(
        url=page.url,
        title=title or plain(unquote(basename(page.url.rstrip("/")))),
        declared_title=page.title[:MAX_TITLE],
        language=page.language,
        packed_blocks=pack(blocks),
        terms=lines,
        heading_terms=heading_terms(headings, title_language),
        title_terms=heading_terms([title], title_language),
        title_language=title_language.partition("+")[0],
        links=page.links,
        link_texts=page.link_texts,
        media_type=page.media_type,
        words=count_words(" ".join([block.text for block in blocks]), page.language),
        text_links=_links_of(own),
        breadcrumbs=page.breadcrumbs,
        translations=page.translations,
        top_terms=tuple(term for term, _ in Counter(lines.split()).most_common(TOP_TERMS)),
        minhash=_minhash(lines),
        layout=tuple(dict.fromkeys([block.place for block in own])),
    )


def _links_of(blocks: Iterable[Block]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(link for block in blocks for link in block.links))


def heading_terms(headings: Iterable[str], language: str) -> str:
    return " ".join(terms("\n".join(map(without_number, headings)), language))


def _minhash(lines: str) -> tuple[int, ...]:
    """The smallest hashes of the runs of about three terms (Broder, 1997)."""
    if not lines.strip():
        return ()
    text = (" " + lines.replace("\n", "")).ljust(RUN_BYTES).encode()
    count = len(text) - RUN_BYTES + 1
    starts = np.flatnonzero(np.frombuffer(text, np.uint8, count) == ord(" "))
    runs = np.ndarray((count, RUN_BYTES // 8), "<u8", text, strides=(1, 8))[starts]
    hashes = np.sort((runs ^ runs >> 32) @ MIXERS)[: 4 * MINHASH_SIZE] >> 32
    return tuple(dict.fromkeys(hashes.tolist()))[:MINHASH_SIZE]

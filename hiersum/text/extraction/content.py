"""From a parsed page and its site's template to what the later stages need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from posixpath import basename
from urllib.parse import unquote

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hiersum.decode import decode
from hiersum.model.content import Block, Content
from hiersum.model.crawl import Body
from hiersum.packing import pack
from hiersum.plain import plain
from hiersum.text.extraction.article import article_blocks
from hiersum.text.extraction.leads import leads
from hiersum.text.extraction.mentions import heading_mentions, mentions
from hiersum.text.extraction.rules import SiteRules
from hiersum.text.extraction.titles import without_number
from hiersum.text.language.terms import term_lines, terms
from hiersum.text.readers.parse import Parse

MINHASH_SIZE = 40
RUN_BYTES = 24
MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
TOP_TERMS = 8
MAX_TITLE = 300


def extract(page: Parse, rules: SiteRules, body: Body | None = None) -> Content:
    """A page's main text and evidence. The `body` is given where the rules say they need it."""
    blocks = rules.main_blocks(page)
    if body and (article := article_blocks(decode(body.content, body.content_type), page.blocks)):
        blocks = [page.blocks[number] for number in sorted(article)]
    title_language = rules.title_languages.get(page.language, page.language)
    return content_of(page, rules.titles.own_title(page), title_language, blocks)


def content_of(page: Parse, title: str, title_language: str, blocks: Sequence[Block]) -> Content:
    """`title` is empty where the page has none of its own; its first heading then serves."""
    headings = [block.text for block in blocks if block.kind == "heading"]
    title = (title or next(iter(headings), page.title))[:MAX_TITLE]
    lines = term_lines((block.text for block in blocks), page.language)
    opening = leads(blocks, page.url, page.language)
    return Content(
        url=page.url,
        title=title or plain(unquote(basename(page.url.rstrip("/")))),
        language=page.language,
        packed_blocks=pack(blocks),
        terms=lines,
        heading_terms=heading_terms(headings, title_language),
        title_terms=heading_terms([title], title_language),
        title_language=title_language.partition("+")[0],
        links=page.links,
        link_texts=page.link_texts,
        metadata=page.metadata,
        media_type=page.media_type,
        words=sum(block.text.count(" ") + 1 for block in blocks),
        text_links=links_of(blocks),
        listed=links_of(block for block in blocks if block.linked),
        breadcrumbs=page.breadcrumbs,
        translations=page.translations,
        top_terms=tuple(term for term, _ in Counter(lines.split()).most_common(TOP_TERMS)),
        minhash=minhash(lines),
        layout=tuple(dict.fromkeys(block.place for block in blocks)),
        leads=opening,
        mentions=mentions(title, opening[0].text, title_language),
        heading_mentions=heading_mentions(headings, title_language),
    )


def links_of(blocks: Iterable[Block]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(link for block in blocks for link in block.links))


def heading_terms(headings: Iterable[str], language: str) -> str:
    return " ".join(terms("\n".join(map(without_number, headings)), language))


def minhash(lines: str) -> tuple[int, ...]:
    """The smallest hashes of the runs of about three terms (Broder, 1997)."""
    text = np.frombuffer((" " + lines.replace("\n", "")).ljust(RUN_BYTES).encode(), np.uint8)
    windows = sliding_window_view(text, RUN_BYTES)
    runs = windows[windows[:, 0] == ord(" ")].view("<u8")
    hashes = np.sort((runs ^ runs >> 32) @ MIXERS) >> 32
    return (
        tuple(np.unique(hashes[: 4 * MINHASH_SIZE])[:MINHASH_SIZE].tolist())
        if lines.strip()
        else ()
    )

"""All that can be known of a page without looking at its siblings."""

import re
import zlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hiersum.decode import decode
from hiersum.model.content import Block, Crumb
from hiersum.model.crawl import Body
from hiersum.packing import fingerprint
from hiersum.plain import plain
from hiersum.text.language.languages import SAMPLE_CHARACTERS, language_of
from hiersum.text.readers.blocks import BlockParser
from hiersum.text.readers.events import feed
from hiersum.text.readers.keys import block_key
from hiersum.text.readers.regions import mark_asides

REVISION = 1
"""Raise this when parsing changes, so that stored parses are made again."""
MIN_MENU_LINKS = 3


class Survey(Struct, frozen=True):
    """The part of a parse that is compared across a site. It unpacks much faster than the whole."""

    url: str
    title: str
    site_name: str
    language: str
    keys: frozenset[int]
    fingerprint: str
    has_boilerplate: bool
    article: frozenset[int] | None
    """The numbers of the article's blocks, once a page has needed them picked out."""


class Parse(Survey, frozen=True):
    blocks: list[Block]
    links: tuple[str, ...] = ()
    breadcrumbs: tuple[Crumb, ...] = ()
    translations: tuple[str, ...] = ()


def parse(body: Body) -> Parse:
    text = decode(body.content, body.content_type)
    if body.content_type.lower().startswith("text/plain"):
        return parse_text(body.url, "" if "\0" in text else text)  # Only binary files have NUL.
    return parse_markup(body.url, text)


def parse_text(url: str, text: str) -> Parse:
    paragraphs = map(plain, re.split(r"\n\s*\n", "\n".join(text.splitlines())))
    # Plain text has no template: in a place of its own, no paragraph counts as repeated.
    place = zlib.crc32(url.encode())
    blocks = [Block(p, "paragraph", 0, block_key(p, "paragraph", place)) for p in paragraphs if p]
    return parse_of(url, "", blocks, language_of(sample(blocks)))


def parse_markup(url: str, markup: str) -> Parse:
    page = feed(markup, BlockParser(url))
    title = next((block.text for block in page.blocks if block.kind == "title"), "")
    blocks = [block for block in mark_asides(page.blocks, page.regions) if block.kind != "title"]
    breadcrumbs = [crumb for crumb in page.crumbs if crumb.url != url] or menu_breadcrumbs(
        url, blocks
    )
    if page.up and page.up != url and not (breadcrumbs and breadcrumbs[-1].url == page.up):
        breadcrumbs = [Crumb(page.up, "")]
    return replace(
        parse_of(url, title, blocks, language_of(sample(blocks), page.language)),
        links=tuple(page.links),
        breadcrumbs=tuple(breadcrumbs),
        translations=tuple(page.translations),
        site_name=page.site_name,
    )


def parse_of(url: str, title: str, blocks: list[Block], language: str) -> Parse:
    menu_links = sum(len(block.links) for block in blocks if block.aside or block.linked)
    return Parse(
        url=url,
        title=title,
        site_name="",
        keys=frozenset(block.key for block in blocks),
        fingerprint=fingerprint("\n".join([title, *(block.text for block in blocks)]).encode()),
        has_boilerplate=menu_links >= MIN_MENU_LINKS and any(block.aside for block in blocks),
        article=None,
        language=language,
        blocks=blocks,
    )


def sample(blocks: Sequence[Block]) -> str:
    """Text from all over a page, by which to tell its language."""
    texts = [block.text for block in blocks if block.is_prose and not block.aside]
    texts = texts or [block.text for block in blocks]
    return " ".join(texts[:: 1 + sum(map(len, texts)) // SAMPLE_CHARACTERS])


def menu_breadcrumbs(url: str, blocks: Sequence[Block]) -> list[Crumb]:
    """The entries that a nested menu shows this page under."""
    entries: list[Block] = []
    for block in blocks:
        if not (block.aside and block.nest):
            entries.clear()
            continue
        while entries and len(entries[-1].nest) >= len(block.nest):
            entries.pop()
        if url in block.links:
            above = (Crumb(entry.links[0] if entry.links else "", entry.text) for entry in entries)
            return [crumb for crumb in above if crumb.url != url]
        entries.append(block)
    return []

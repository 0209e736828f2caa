"""The reader of HTML."""

from collections.abc import Sequence

from msgspec.structs import replace

from hiersum.decode import decode
from hiersum.model.content import Block, Crumb
from hiersum.model.crawl import Body
from hiersum.text.language.languages import language_of
from hiersum.text.readers.blocks import BlockParser
from hiersum.text.readers.events import feed
from hiersum.text.readers.html_skim import skim
from hiersum.text.readers.parse import Parse, Selectors, parse_of, sample
from hiersum.text.readers.regions import mark_asides

__all__ = ["read", "skim"]


def read(body: Body, selectors: Selectors) -> list[Parse]:
    return [parse_markup(body.url, decode(body.content, body.content_type))]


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
        link_texts=tuple(page.links.values()),
        breadcrumbs=tuple(breadcrumbs),
        translations=tuple(page.translations),
        site_name=page.site_name,
    )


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

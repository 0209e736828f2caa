"""The reader of HTML."""

from msgspec.structs import replace

from hiersum.decode import decode_with_encoding
from hiersum.language.languages import language_of
from hiersum.model.content import Block, Crumb
from hiersum.model.crawl import Body
from hiersum.read.formats.blocks import BlockParser
from hiersum.read.formats.breadcrumbs import menu_breadcrumbs, shown_breadcrumbs, unmarked_trails
from hiersum.read.formats.declared import Declarations
from hiersum.read.formats.events import feed
from hiersum.read.formats.head import Head
from hiersum.read.formats.html_preparse import preparse
from hiersum.read.formats.parse import Parse, Selectors, is_same_page, parse_of, sample
from hiersum.read.formats.regions import covered, mark_asides
from hiersum.read.formats.trees import select, with_streams_in_place

__all__ = ["blocks_in", "preparse", "read"]


def read(body: Body, selectors: Selectors) -> list[Parse]:
    markup, encoding = decode_with_encoding(body.content, body.content_type)
    markup = with_streams_in_place(markup)
    parser = feed(markup, BlockParser(Head(body.url, encoding), markup))
    page, has_selectors = _parsed(parser), selectors.content or selectors.drop
    return [_selected(page, markup, parser.head, selectors) if has_selectors else page]


def blocks_in(url: str, markup: str) -> list[Block]:
    """All that a reader sees. Most formats are simplest to read by way of HTML."""
    page = feed(markup, BlockParser(Head(url), markup))
    hidden = covered(len(page.blocks), (r for r in page.regions if r.role == "hidden"))
    return [block for block, count in zip(page.blocks, hidden, strict=True) if not count]


def _parsed(page: BlockParser, is_chosen: bool = False) -> Parse:
    head, url = page.head, page.head.url
    regions = [*unmarked_trails(page.blocks), *page.regions]
    blocks = mark_asides(page.blocks, [r for r in regions if r.role == "hidden" or not is_chosen])
    language = language_of(sample(blocks), head.language)
    declared = Declarations(head, language)
    breadcrumbs = (
        shown_breadcrumbs(url, blocks, regions)
        or [crumb for crumb in declared.breadcrumbs() if not is_same_page(crumb.url, url)]
        or menu_breadcrumbs(url, blocks)
    )
    if head.up and head.up != url and not (breadcrumbs and breadcrumbs[-1].url == head.up):
        breadcrumbs = [Crumb(head.up, "")]
    links: dict[str, str] = {}
    for link in page.links:
        links[link.url] = links.get(link.url) or link.text
    heading = next((block.text for block in blocks if block.level == 1), "")
    parse = parse_of(url, head.title or "", blocks, language, regions)
    return replace(
        parse,
        keys=parse.keys.union([note.key for note in page.notes if note.key and blocks]),
        notes=page.notes,
        links=tuple(links),
        link_texts=tuple(links.values()),
        breadcrumbs=tuple(breadcrumbs),
        site_name=head.first("og:site_name"),
        metadata=replace(declared.metadata(), heading=heading, canonical=head.canonical),
        declared_type=declared.type(),
    )


def _selected(page: Parse, markup: str, head: Head, selectors: Selectors) -> Parse:
    """The selectors choose its blocks. Its title, links and declarations remain the whole's."""
    selection = select(markup, selectors)
    if not selection.matched:
        return page
    own = Head(head.url, head.encoding)
    own.base, own.language = head.base, head.language
    part = _parsed(feed(selection.markup, BlockParser(own, markup)), selection.is_chosen)
    return replace(
        page,
        blocks=part.blocks,
        keys=part.keys,
        regions=part.regions,
        notes=part.notes,
        language=part.language,
        matched=selection.matched,
        is_chosen=selection.is_chosen,
    )

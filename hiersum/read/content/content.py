"""From a parsed page and its site's template to what the later stages need."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from posixpath import basename
from urllib.parse import unquote

from msgspec.structs import replace

from hiersum.decode import decode
from hiersum.language.dates import dates_in
from hiersum.language.terms import count_words, term_lines, terms
from hiersum.minhash import minhash
from hiersum.model.content import Block, Content, Sketch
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

TOP_TERMS = 8
"""Terms that a link to a page stands for. More, and they drown those of the linking text."""
MAX_TITLE = 300
"""Characters kept of a title. More is a page's text in the wrong element."""
HEADLINE = re.compile(r".{3,99}[^.,:;。]")
"""A line that may stand for a title. Longer, and an opening paragraph does."""


def extract(page: Parse, rules: PageRules, body: Body | None = None) -> Content:
    """A page's main text and evidence. The `body` is given where the rules say they need it."""
    text = main_text(page, rules.template)
    blocks = text.blocks
    if body and is_article(text.layout, rules.is_alone):
        blocks = article_blocks(decode(body.content, body.content_type), text.layout) or blocks
    own = [block for block in blocks if not block.shared]
    headings = [block.text for block in own if block.kind == "heading"]
    stated = (rules.title or next(iter(headings), ""))[:MAX_TITLE]
    title = stated or _headline(own, page.language) or page.title[:MAX_TITLE]
    lines = term_lines(["" if block.shared else block.text for block in blocks], page.language)
    notes = own_notes(text.layout)
    listed = listed_links(text, notes)
    content = Content(
        url=page.url,
        title=title or plain(unquote(basename(page.url.rstrip("/")))),
        language=page.language,
        packed_blocks=pack(blocks),
        encoded_terms=lines.encode(),
        # A headline is only a guess, and its terms count in the text already.
        title_terms=heading_terms([stated or page.title[:MAX_TITLE]], rules.title_language),
        title_language=rules.title_language.partition("+")[0],
        links=page.links,
        link_texts=page.link_texts,
        text_links=tuple(dict.fromkeys([*(url for b in own for url in b.links), *listed])),
        listed=listed,
        breadcrumbs=page.breadcrumbs,
        metadata=replace(metadata_of(text.layout, notes), title=page.title[:MAX_TITLE]),
        media_type=page.media_type,
        words=count_words(" ".join([block.text for block in blocks]), page.language),
        traits=traits_of(text, title, listed),
        sketch=Sketch(
            heading_terms(headings, rules.title_language),
            " ".join([term for term, _ in Counter(lines.split()).most_common(TOP_TERMS)]),
            minhash(lines.replace("\n", "")),
            tuple(dict.fromkeys([block.place for block in own])),
        ),
    )
    highlights = highlights_of(content, blocks, rules.title_language)
    return replace(content, packed_highlights=pack(highlights))


def _headline(blocks: Sequence[Block], language: str) -> str:
    """A short first line that is no sentence or date heads its page, though no markup says so."""
    line = blocks[0].text if blocks[1:] and blocks[0].is_prose else ""
    return line if HEADLINE.fullmatch(line) and not dates_in(line, language) else ""


def heading_terms(headings: Iterable[str], language: str) -> str:
    return " ".join(terms("\n".join(map(without_number, headings)), language))

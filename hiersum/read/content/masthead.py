"""The site's name and motto, which may be all that a blog's home page says of its own."""

import re
from itertools import islice, pairwise

from msgspec.structs import replace

from hiersum.model.content import Block
from hiersum.read.content.layout import Layout
from hiersum.read.formats.parse import Parse, is_same_page

MAX_BEFORE = 20
"""Blocks among which the name stands. More, and it is the footer's, with an address below."""
MIN_MOTTO = 20
"""Bytes of a motto. Fewer, and "Skip to content" is one."""
TOP = re.compile(r"https?://[^/]+/(?:index\.\w+)?")


def masthead(layout: Layout) -> dict[int, Block]:
    """As a heading and a paragraph, by their numbers, if this is a home page that says no more."""
    page = layout.page
    if layout.has_prose or page.metadata.description:
        return {}
    for number, (name, line) in enumerate(islice(pairwise(page.blocks), MAX_BEFORE), 1):
        is_line = not (line.links or line.nest) and len(line.text.encode()) >= MIN_MOTTO
        if is_line and not layout.kept[number] and _is_own_name(name, page):
            return {
                number - 1: replace(name, kind="heading", level=1),
                number: replace(line, kind="paragraph", level=0),
            }
    return {}


def _is_own_name(block: Block, page: Parse) -> bool:
    """Whether it names the site, and this is the home page that such a name links to."""
    is_name = block.text == page.site_name or page.title.startswith(block.text)
    leads_here = any(is_same_page(link, page.url) for link in block.links)
    return is_name and (leads_here or bool(TOP.fullmatch(page.url)))

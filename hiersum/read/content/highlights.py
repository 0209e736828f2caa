"""What a page offers towards the names, labels and summaries of its topics."""

from collections.abc import Sequence

from hiersum.model.content import Block, Content
from hiersum.model.units import Highlights
from hiersum.read.content.leads import leads
from hiersum.read.content.mentions import heading_mentions, mentions


def highlights_of(page: Content, blocks: Sequence[Block], title_language: str) -> Highlights:
    opening = leads(page, blocks)
    headings = [block.text for block in blocks if block.kind == "heading" and not block.shared]
    return Highlights(
        opening,
        mentions(page.title, opening[0].text, title_language),
        heading_mentions(headings, title_language),
    )

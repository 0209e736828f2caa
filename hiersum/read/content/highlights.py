"""What a page offers towards the names, labels and summaries of its topics."""

from collections.abc import Sequence

from hiersum.model.content import Block, Content
from hiersum.model.units import Highlights
from hiersum.read.content.leads import leads
from hiersum.read.content.mentions import mentions_in


def highlights_of(page: Content, blocks: Sequence[Block], title_language: str) -> Highlights:
    return Highlights(leads(page, blocks), mentions_in(page.title, blocks, title_language))

"""Which pages are content, hubs, listings and utility pages."""

from collections.abc import Sequence

from hiersum.model.content import Content, PageKind


def page_kinds(pages: Sequence[Content]) -> dict[str, PageKind]:
    """By URL. The pages come without their blocks, and link to each other by their held names."""
    return {page.url: page.kind for page in pages}

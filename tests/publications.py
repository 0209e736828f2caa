"""The trees made by hand, with the pages that some formats need."""

from dataclasses import replace

from hiersum.export.paths import page_rows
from hiersum.model.content import Block, Content, Metadata
from hiersum.packing import pack
from hiersum.topics.graph import LinkGraph


def with_pages(publication, **own):
    """Each page says its title, unless `own` has other fields for the page of that title."""

    def page(url, title):
        blocks = [Block(title, "heading", level=2), Block(title, "paragraph")]
        fields = {"blocks": blocks, "metadata": Metadata(title), **own.get(title, {})}
        links = fields.get("links", ())
        fields |= {"packed_blocks": pack(fields.pop("blocks")), "link_texts": ("",) * len(links)}
        return Content(url, title, "en", **fields)

    pages = {row.url: page(row.url, row.title) for row in page_rows(publication.tree)}
    return replace(
        publication,
        pages=pages,
        whole=lambda urls: map(pages.get, urls),
        graph=LinkGraph(list(pages.values())),
    )

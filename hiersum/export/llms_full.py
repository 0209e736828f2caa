"""llms-full.txt: the text of every page, as Markdown, in the tree's order."""

from collections.abc import Iterator

from msgspec.structs import replace

from hiersum.export.llms_txt import head_of
from hiersum.export.markdown import DEEPEST_HEADING, escape
from hiersum.export.page_markdown import markdown_of
from hiersum.export.paths import page_texts
from hiersum.export.publication import Publication
from hiersum.model.content import Block
from hiersum.model.wording import href

HEADINGS = ("heading", "title")


def render(publication: Publication) -> Iterator[str]:
    yield head_of(publication.tree.root) + "\n"
    for row, page in page_texts(publication):
        topic = f"\nTopic: {escape(row.topic_path)}" if row.topic_path else ""
        head = f"# {escape(page.title)}\n\nSource: {href(page.url) or escape(page.url)}{topic}"
        yield f"\n{head}\n\n{markdown_of(_below_title(page.blocks, page.title))}".rstrip() + "\n"


def _below_title(blocks: list[Block], title: str) -> list[Block]:
    """The title is not said twice, and only a page's title has the first level."""
    first = next((n for n, block in enumerate(blocks) if block.kind in HEADINGS), None)
    if first is not None and blocks[first].text == title:
        blocks = [*blocks[:first], *blocks[first + 1 :]]
    shift = 2 - min((block.level or 1 for block in blocks if block.kind in HEADINGS), default=2)
    return [
        replace(b, level=min((b.level or 1) + shift, DEEPEST_HEADING)) if b.kind in HEADINGS else b
        for b in blocks
    ]

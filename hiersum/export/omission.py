"""What is made to be handed on holds nothing of a page that the user omits, not even its URL."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from hiersum.export.publication import Publication
from hiersum.model.content import Block, Content
from hiersum.packing import pack
from hiersum.urls import matches


def without_omitted(publication: Publication, omit: Sequence[str]) -> Publication:
    if not omit:
        return publication

    def whole(urls: Iterable[str]) -> Iterator[Content]:
        for page in publication.whole(urls):
            blocks = [_unlinked(block, omit) for block in page.blocks]
            yield structs.replace(page, packed_blocks=pack(blocks))

    tree, pairs = publication.tree, publication.duplicates.items()
    return replace(
        publication,
        tree=replace(tree, unplaced=tuple(p for p in tree.unplaced if not matches(p.url, omit))),
        duplicates=dict(pair for pair in pairs if not any(matches(url, omit) for url in pair)),
        whole=whole,
    )


def _unlinked(block: Block, omit: Sequence[str]) -> Block:
    """A link's words stay, as they are the linking page's own."""
    links = zip(block.links, block.link_texts, strict=False)
    kept = [(url, words) for url, words in links if not matches(url, omit)]
    return structs.replace(
        block, links=tuple(url for url, _ in kept), link_texts=tuple(words for _, words in kept)
    )

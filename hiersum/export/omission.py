"""What is made to be handed on holds nothing of a page that the user omits, not even its URL."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from msgspec import structs

from hiersum.changes.scope import without
from hiersum.errors import HiersumError
from hiersum.export.publication import Publication
from hiersum.model.content import Block, Content
from hiersum.model.reasons import Reason
from hiersum.model.tree import Outline, Overview, Quote, Topic, Unplaced, titles_in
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
        changes=without(publication.changes, omit),
        duplicates=dict(pair for pair in pairs if not any(matches(url, omit) for url in pair)),
        whole=whole,
    )


def pruned(
    root: Topic, unplaced: Sequence[Unplaced], omit: Sequence[str]
) -> tuple[Topic, tuple[Unplaced, ...]]:
    """A tree that was built before these pages were omitted, with them among its unplaced."""
    urls = [*titles_in(root), *(page.url for page in unplaced)]
    hidden = {url for url in urls if matches(url, omit) or matches(url.partition("#")[0], omit)}
    if not (left := _pruned(root, hidden)):
        raise HiersumError("The setting 'omit' names every page of that run.")
    named = {page.url for page in unplaced if page.code == Reason.OMITTED or not page.title}
    kept = [page for page in unplaced if page.url in named or page.url not in hidden]
    more = (Unplaced.of(url, "", Reason.OMITTED) for url in sorted(hidden - named))
    return replace(left, name=root.name), (*kept, *more)


def _pruned(topic: Topic, hidden: Set[str]) -> Topic | None:
    """Keywords and overviews cannot be traced to a page, so a topic that loses one has none."""
    titles = titles_in(topic)
    if hidden.isdisjoint([*titles, topic.url, *(quote.url for quote in topic.quotations)]):
        return topic
    if not (
        left := [Quote(t, url, example=True) for url, t in titles.items() if url not in hidden]
    ):
        return None
    quotes = [quote for quote in topic.quotations if quote.url not in hidden]
    sources = {url for url, title in titles.items() if topic.name.casefold() in title.casefold()}
    is_named_by_them = sources <= hidden if sources else topic.url in hidden
    return replace(
        topic,
        name=left[0].text if is_named_by_them and topic.named_by != "user" else topic.name,
        label=(quotes or left)[0],
        summary=tuple(quote for quote in topic.summary if quote.url not in hidden),
        keywords=(),
        size=len(left),
        pages=tuple(page for page in topic.pages if page.url not in hidden),
        children=tuple(filter(None, (_pruned(child, hidden) for child in topic.children))),
        outline=topic.outline and _pruned_outline(topic.outline, hidden),
        url=None if topic.url in hidden else topic.url,
        overview=Overview(),
    )


def _pruned_outline(node: Outline, hidden: Set[str]) -> Outline | None:
    """A node whose unit is hidden takes that of its first child."""
    children = tuple(filter(None, (_pruned_outline(child, hidden) for child in node.children)))
    if node.url not in hidden:
        return replace(node, children=children)
    return replace(children[0], size=node.size, children=children) if children else None


def _unlinked(block: Block, omit: Sequence[str]) -> Block:
    """A link's words stay, as they are the linking page's own."""
    links = zip(block.links, block.link_texts, strict=False)
    kept = [(url, words) for url, words in links if not matches(url, omit)]
    return structs.replace(
        block, links=tuple(url for url, _ in kept), link_texts=tuple(words for _, words in kept)
    )

"""Keeping the search index in step with the pages."""

from collections.abc import Sequence, Set

from hiersum.model.catalog import page_key
from hiersum.model.content import Content
from hiersum.model.work import Executor
from hiersum.packing import pack, unpack
from hiersum.pipeline.site import Site
from hiersum.retrieval.fields import Document
from hiersum.retrieval.segment import Segment, build_segment
from hiersum.retrieval.updating import in_segments, plan_update
from hiersum.store import search
from hiersum.store.catalog import links_to
from hiersum.store.database import Store

WORDS_BESIDE_TEXT = 30
"""About what a page's title, address and anchors add. Without it, empty pages weigh nothing."""


def update_index(
    store: Store, site: Site, touched: Set[str], removed: Set[int], executor: Executor
) -> None:
    """`touched` are the URLs whose text or incoming links may differ, and `removed` page keys."""
    segments = {id: unpack(row, Segment) for id, row in search.read_segments(store).items()}
    pages = {page_key(page.url): page for page in site.pages}
    words = {key: page.words + WORDS_BESIDE_TEXT for key, page in pages.items()}
    plan = plan_update(segments, words, {*map(page_key, touched), *removed})
    for id in plan.dropped:
        search.drop_segment(store, id, segments[id].first_words)
    for id, segment in plan.revised.items():
        search.revise_segment(store, id, pack(segment))

    groups = in_segments({key: size for key, size in words.items() if key in plan.to_index})
    tasks = (_documents(store, site, [pages[key] for key in group]) for group in groups)
    built = executor.each("Indexing", build_segment, tasks, len(groups), batch=1)
    for id, (segment, blocks) in enumerate(built, max(segments, default=0) + 1):
        rows = dict(zip(segment.first_words, blocks, strict=True))
        search.add_segment(store, id, pack(segment), rows)


def _documents(store: Store, site: Site, pages: Sequence[Content]) -> list[Document]:
    keys = [page_key(page.url) for page in pages]
    anchors = links_to(store, keys)
    return [
        Document(
            key=key,
            url=page.url,
            title=page.title,
            language=page.language,
            is_minor=page.kind in ("listing", "utility"),
            packed_blocks=page.packed_blocks,
            about=[page.metadata.description or "", *(c.label for c in page.metadata.categories)],
            anchors=[words for _, words in anchors.get(key, ())],
        )
        for key, page in zip(keys, site.whole(page.url for page in pages), strict=True)
    ]

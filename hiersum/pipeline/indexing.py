"""Keeping the catalog, the search index and the vectors in step with the pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from hiersum.meaning import embedder
from hiersum.model.catalog import CatalogEntry, number_for, page_key
from hiersum.model.content import Content
from hiersum.model.tree import Topic
from hiersum.model.work import HERE, SERIAL, Executor
from hiersum.options import Settings
from hiersum.packing import pack, unpack
from hiersum.pipeline.site import Site
from hiersum.pipeline.stages import Stage
from hiersum.retrieval.fields import anchor_texts, head_lines
from hiersum.retrieval.passages import Text, centre_of, page_vectors
from hiersum.retrieval.segment import REMOVED, Document, Segment, build_segment
from hiersum.retrieval.updating import in_segments, plan_update
from hiersum.store import catalog, search
from hiersum.store.database import Store, batches

INDEXING = Stage(("embeddings",), ("retrieval/*.py", "meaning/*.py"))
EMBEDDING = Stage(("embeddings",), ("retrieval/passages.py", "meaning/*.py"))
WORDS_BESIDE_TEXT = 30
"""About what a page's title, address and anchors add. Without it, empty pages weigh nothing."""


def entries_of(site: Site, root: Topic | None) -> Iterator[CatalogEntry]:
    topics = {page.url: t.id for t in (root.walk() if root else ()) for page in t.pages}
    return (
        CatalogEntry.of(page, site.texts[page.url], topics.get(page.url)) for page in site.pages
    )


def begin_index(
    store: Store, site: Site, settings: Settings, executor: Executor
) -> Callable[[Topic], None]:
    """Begin all that needs no tree. The result takes the tree, and writes the rows that differ."""
    segments = {id: unpack(row, Segment) for id, row in search.read_segments(store).items()}
    pages, anchors = {page_key(page.url): page for page in site.pages}, anchor_texts(site.pages)
    words = {key: page.words + WORDS_BESIDE_TEXT for key, page in pages.items()}
    method = INDEXING.key(settings)
    stamps = {
        key: number_for(method, site.texts[p.url], p.kind, p.title, *anchors.get(p.url, ()))
        for key, p in pages.items()
    }
    plan = plan_update(segments, words, stamps)
    groups = in_segments({key: size for key, size in words.items() if key in plan.to_index})
    urls = [pages[key].url for group in groups for key in group]
    vectors = embed_pages(store, site.whole(urls), len(urls), settings, executor)

    def documents(keys: Sequence[int]) -> list[Document]:
        urls = [pages[key].url for key in keys]
        own = [vectors.get(url, 0) for url in urls]
        centres = {key: centre_of(rows) for key, rows in search.read_vectors(store, own).items()}
        return [
            Document(
                key=key,
                kind=page.kind,
                language=page.language,
                head=head_lines(page, anchors.get(page.url, ())),
                packed_blocks=page.packed_blocks,
                stamp=stamps[key],
                vectors=vector,
                centre=centres.get(vector, b""),
            )
            for key, vector, page in zip(keys, own, site.whole(urls), strict=True)
        ]

    build = partial(build_segment, settings.embeddings)
    built = executor.aside.each("Indexing", build, map(documents, groups), len(groups), batch=1)
    kept = [old.pages for id, old in (segments | plan.revised).items() if id not in plan.dropped]
    used = {key for old in kept for key in old["vectors"][old["key"] != REMOVED].tolist()}

    def write(root: Topic) -> None:
        catalog.save_entries(store, entries_of(site, root))
        for id in plan.dropped:
            search.drop_segment(store, id, segments[id].first_words)
        for id, segment in plan.revised.items():
            search.revise_segment(store, id, pack(segment))
        for id, (segment, vocabulary, blocks) in enumerate(built, max(segments, default=0) + 1):
            rows = dict(zip(segment.first_words, blocks, strict=True))
            search.add_segment(store, id, pack(segment), vocabulary, rows)
        search.keep_vectors(store, used.union(vectors.values()))

    return write


def embed_pages(
    store: Store,
    pages: Iterable[Content],
    count: int,
    settings: Settings,
    executor: Executor = SERIAL,
) -> dict[str, int]:
    """Store the vectors that these whole pages lack, and give their keys by URL.

    They depend on their pages alone, so this may run before the site is complete.
    """
    model, method, keys = settings.embeddings, EMBEDDING.key(settings), {}
    size = 4 if model else 100  # A sentence model takes seconds for a few pages.

    def lacking() -> Iterator[dict[int, Text]]:
        for batch in batches(pages, size):
            texts = {}
            for page in batch:
                if page.kind != "listing" and embedder(model).knows(page.language):
                    text = Text(page.title, page.language, page.packed_blocks)
                    keys[page.url] = number_for(method, *text)
                    texts[keys[page.url]] = text
            yield {key: texts[key] for key in texts.keys() - search.vector_keys(store, texts)}

    # Every worker would load the model again, and a cluster's may not have its folder.
    executor = replace(executor, mapper=HERE) if model else executor
    work = partial(page_vectors, model)
    for rows in executor.each("Embedding", work, lacking(), -(-count // size), batch=1):
        search.save_vectors(store, rows)
    return keys

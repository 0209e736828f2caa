"""Answering from the latest build's catalog and index, without loading the site."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hiersum.export.paths import path_of
from hiersum.language.languages import stop_words
from hiersum.model.work import SERIAL
from hiersum.packing import unpack
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.hits import Hit
from hiersum.retrieval.index import Index
from hiersum.retrieval.query import parse_query
from hiersum.retrieval.ranking import rank
from hiersum.retrieval.segment import Segment
from hiersum.retrieval.snippets import snippets
from hiersum.retrieval.words import fold
from hiersum.store.catalog import find_entries, has_catalog, keys_in
from hiersum.store.database import Location, Store
from hiersum.store.search import read_postings, read_segments
from hiersum.store.texts import TextRow, read_blocks, save_texts
from hiersum.store.topics import lineages, save_topics, topic_names
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import load_tree, topic_id

log = logging.getLogger(__name__)


@contextmanager
def indexed(workspace: Workspace) -> Iterator[Store]:
    """The workspace's store; or if it was built before there were indexes, a temporary one."""
    if has_catalog(workspace.store):
        yield workspace.store
        return
    from hiersum.pipeline.catalog import update_catalog  # Only these need SciPy.
    from hiersum.pipeline.stored import read_site

    run, tree = load_tree(workspace)
    folder = workspace.folder
    log.warning("%s has no index, so this is slow; run 'hiersum build %s'.", folder, folder)
    site = read_site(workspace.store, run)
    rows = [
        TextRow(site.texts[page.url], "", "", 0, b"", page.packed_blocks)
        for page in site.whole(site.by_url)
    ]
    with (
        TemporaryDirectory() as scratch,
        closing(Store(Location.of_file(Path(scratch, "index")))) as store,
    ):
        store.prepare()
        save_texts(store, rows)
        save_topics(store, run.id, tree.root)
        update_catalog(store, site, tree.root, {}, SERIAL)
        yield store


def find_hits(store: Store, text: str, limit: int, topic: str | None = None) -> list[Hit]:
    among = None if topic is None else keys_in(store, _topics_under(store, topic))
    segments = {id: unpack(row, Segment) for id, row in read_segments(store).items()}
    if not segments:
        return []
    index = Index(segments, partial(read_postings, store))
    query = parse_query(text, set(map(fold, stop_words(index.languages[0]))))
    if not query.words:
        return []
    forms = {word: Forms(word, index.languages) for word in query.words}
    found = index.look_up(list(forms.values()))
    scores = rank(index, query, found, limit, among)

    entries = list(map(find_entries(store, scores).__getitem__, scores))
    names = lineages(store, (entry.topic for entry in entries if entry.topic))
    packed = read_blocks(store, (entry.text for entry in entries))
    texts = {e.key: (e.title, blocks) for e, blocks in zip(entries, packed, strict=True)}
    return [
        Hit(
            url=entry.url,
            title=entry.title,
            topic_id=entry.topic,
            topic_path=path_of(names[entry.topic]) if entry.topic else None,
            snippet=snippet,
            score=round(scores[entry.key], 4),
        )
        for entry, snippet in zip(entries, snippets(index, query, forms, found, texts), strict=True)
    ]


def _topics_under(store: Store, id_or_name: str) -> list[str]:
    """The ids of a topic and of all below it."""
    topics, children = topic_names(store), defaultdict(list)
    for id, (parent, _) in topics.items():
        children[parent].append(id)
    ids = [topic_id({id: name for id, (_, name) in topics.items()}, id_or_name)]
    for id in ids:
        ids.extend(children[id])
    return ids

"""Answering from the latest build's catalog and index, without loading the site."""

import logging
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, partial

from hiersum.errors import HiersumError
from hiersum.model.catalog import CatalogEntry
from hiersum.packing import unpack
from hiersum.pipeline.latest import topic_paths
from hiersum.retrieval import Results
from hiersum.retrieval.index import Index
from hiersum.retrieval.search import search
from hiersum.retrieval.segment import Segment
from hiersum.store import catalog
from hiersum.store import search as rows
from hiersum.store.texts import read_blocks
from hiersum.store.topics import topic_names
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import topic_id

logger = logging.getLogger(__name__)


def no_index(workspace: Workspace) -> HiersumError:
    folder = workspace.folder
    return HiersumError(f"{folder} has no search index yet; make it with 'hiersum build {folder}'.")


class _Stored:
    """A `Source` for `search`."""

    def __init__(self, workspace: Workspace) -> None:
        self.store = store = workspace.store
        segments = {id: unpack(row, Segment) for id, row in rows.read_segments(store).items()}
        if not segments:
            raise no_index(workspace)
        self.index = Index(segments, partial(rows.read_postings, store))
        self.topics = topic_names(store)
        self.paths = {
            id: (self.topics[id][1], path) for id, path in topic_paths(self.topics).items()
        }
        self.vectors = partial(rows.read_vectors, store)

    @cached_property
    def page_topics(self) -> list[str | None]:
        return list(map(catalog.topics_of_pages(self.store).get, self.index.pages["key"].tolist()))

    def vocabularies(self) -> Iterator[list[str]]:
        return (unpack(row, list[str]) for row in rows.read_vocabularies(self.store))

    def pages(self, keys: Collection[int]) -> Iterable[tuple[CatalogEntry, bytes]]:
        entries = list(map(catalog.find_entries(self.store, keys).__getitem__, keys))
        return zip(entries, read_blocks(self.store, (page.text for page in entries)), strict=True)

    def under(self, id_or_name: str) -> set[str]:
        """The ids of a topic and of all below it."""
        ids = {topic_id({id: name for id, (_, name) in self.topics.items()}, id_or_name)}
        while below := {id for id, (parent, _) in self.topics.items() if parent in ids} - ids:
            ids |= below
        return ids


def find(workspace: Workspace, text: str, limit: int, topic: str | None = None) -> Results:
    stored = _Stored(workspace)
    if not stored.index.pages["stamp"].any():
        logger.warning("To search by meaning too, run 'hiersum build %s'.", workspace.folder)
    return search(stored, text, limit, None if topic is None else stored.under(topic))

"""Searching the pages of a workspace's latest tree."""

from pathlib import Path

from hiersum.pipeline.queries import find_hits, indexed
from hiersum.retrieval.hits import Hit
from hiersum.workspace.folder import open_workspace


def search(folder: Path, query: str, limit: int, topic: str | None = None) -> list[Hit]:
    with open_workspace(folder) as workspace, indexed(workspace) as store:
        return find_hits(store, query, limit, topic)

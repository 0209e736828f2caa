"""Searching the pages of a workspace's latest tree."""

from pathlib import Path

from hiersum.pipeline.queries import find
from hiersum.retrieval import Results
from hiersum.workspace.folder import open_workspace


def search(folder: Path, query: str, limit: int, topic: str | None = None) -> Results:
    with open_workspace(folder) as workspace:
        return find(workspace, query, limit, topic)

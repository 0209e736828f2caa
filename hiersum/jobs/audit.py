"""Auditing the pages of a workspace's latest tree."""

from pathlib import Path

from hiersum.audit.findings import Audit
from hiersum.model.tree import Topic
from hiersum.pipeline.audit import audit
from hiersum.pipeline.stored import read_site
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import find_run, load_snapshot


def audit_workspace(folder: Path) -> tuple[Audit, Topic]:
    """The findings, and the root of the tree whose topics they name."""
    with open_workspace(folder) as workspace:
        run, store = find_run(workspace), workspace.store
        snapshot = load_snapshot(workspace, run)
        return audit(store, run, read_site(store, run), snapshot), snapshot.root

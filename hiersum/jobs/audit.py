"""Auditing the pages of a workspace's latest tree."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from hiersum.audit import Audit
from hiersum.model.tree import Topic
from hiersum.model.work import Progress, quietly
from hiersum.pipeline.audit import audit
from hiersum.pipeline.stored import read_site
from hiersum.runtime.link_check import check_links
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import find_run, find_topic, load_snapshot, tree_of


def audit_workspace(
    folder: Path,
    topic: str | None = None,
    codes: Collection[str] = (),
    external: bool = False,
    progress: Progress = quietly,
) -> tuple[Audit, Topic]:
    """The findings, and the root of the tree whose topics they name."""
    with open_workspace(folder) as workspace:
        run, store = find_run(workspace), workspace.store
        snapshot = load_snapshot(workspace, run)
        part = find_topic(tree_of(run, snapshot), topic) if topic else None
        site = read_site(store, run)
        check = partial(check_links, site=site.graph.top, progress=progress) if external else None
        found = audit(store, run, site, snapshot, in_full=True, check_links=check)
        return found.only(codes, None if part is snapshot.root else part), snapshot.root

"""Building the tree of a workspace's latest crawl."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from hiersum.changes.records import Changes
from hiersum.errors import HiersumError
from hiersum.model.tree import Tree
from hiersum.options import BUILDING
from hiersum.pipeline.publish import publish
from hiersum.pipeline.revision import reading_of
from hiersum.store import runs
from hiersum.store.catalog import count_kinds
from hiersum.store.content import page_versions
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import load_snapshot, load_state, tree_versions


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tree: Tree
    changes: Changes
    kinds: Mapping[str, int]
    """How many pages there are of each kind."""


def build_in(workspace: Workspace) -> Outcome:
    run, last = _next_run(workspace), runs.last_built(workspace.store)
    heading = Changes(run.id, last.id if last else None, runs.now())
    if not (last and _is_current(workspace, last, run)):
        from hiersum.pipeline.rebuild import rebuild  # An unchanged site is spared NumPy and SciPy.

        return rebuild(workspace, run, last, heading)
    snapshot = msgspec.structs.replace(load_snapshot(workspace, last), passing_notes=())
    workspace.remember()
    tree = publish(workspace, run, snapshot, heading)
    return Outcome(workspace.folder, tree, heading, count_kinds(workspace.store))


def _next_run(workspace: Workspace) -> RunRecord:
    """Its settings for crawling are those that its pages came by, whatever they are now."""
    if not (crawled := runs.last_crawled(workspace.store)):
        raise HiersumError(f"{workspace.folder} has no finished crawl; use 'hiersum run' on it.")
    today = {name: getattr(workspace.settings, name) for name in BUILDING}
    settings = msgspec.structs.replace(crawled.settings, **today)
    return replace(runs.next_built(workspace.store, crawled), settings=settings)


def _is_current(workspace: Workspace, last: RunRecord, run: RunRecord) -> bool:
    """Whether the last tree was built from the same pages, in the same way."""
    store, invocation = workspace.store, workspace.invocation
    return (
        not (invocation.fresh or invocation.model)
        and last.settings.agree(run.settings, BUILDING)
        and load_state(store, last).reading == reading_of(run.settings)
        and page_versions(store, last.crawl).keys() == page_versions(store, run.crawl).keys()
        and tree_versions(store, last) == tree_versions(store, run)
    )

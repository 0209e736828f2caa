"""Building the tree of a workspace's latest crawl."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from hiersum.errors import HiersumError
from hiersum.model.changes import Changes
from hiersum.model.tree import Tree
from hiersum.model.work import Progress, quietly
from hiersum.options import BUILDING, GROUPING, Settings
from hiersum.pipeline.publish import publish
from hiersum.store import runs
from hiersum.store.content import page_versions
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, load_snapshot, tree_versions


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tree: Tree
    changes: Changes


def build_in(
    workspace: Workspace, fresh: bool = False, dask: str | None = None, progress: Progress = quietly
) -> Outcome:
    run, last = next_run(workspace), runs.last_built(workspace.store)
    changes = Changes(run.id, last.id if last else None, runs.now())
    if last and not fresh and is_current(workspace.store, last, run):
        snapshot = load_snapshot(workspace, last)
    else:
        keep_shape = bool(last and not fresh and agree(last.settings, run.settings, GROUPING))
        snapshot, changes = rebuild(workspace, run, last, changes, keep_shape, dask, progress)
    changes = replace(changes, time=runs.now())
    workspace.remember()
    tree = publish(workspace, replace(run, finished=changes.time), snapshot, changes)
    return Outcome(workspace.folder, tree, changes)


def next_run(workspace: Workspace) -> RunRecord:
    """Its settings for crawling are those that its pages came by, whatever they are now."""
    if not (crawled := runs.last_crawled(workspace.store)):
        raise HiersumError(f"{workspace.folder} has no finished crawl; use 'hiersum run' on it.")
    today = {name: getattr(workspace.settings, name) for name in BUILDING}
    settings = msgspec.structs.replace(crawled.settings, **today)
    return replace(runs.next_built(workspace.store, crawled), settings=settings)


def is_current(store: Store, last: RunRecord, run: RunRecord) -> bool:
    """Whether the last tree was built from the same pages, in the same way."""
    return (
        agree(last.settings, run.settings, BUILDING)
        and page_versions(store, last.crawl).keys() == page_versions(store, run.crawl).keys()
        and tree_versions(store, last) == tree_versions(store, run)
    )


def agree(first: Settings, second: Settings, names: tuple[str, ...]) -> bool:
    return all(getattr(first, name) == getattr(second, name) for name in names)


def rebuild(
    workspace: Workspace,
    run: RunRecord,
    last: RunRecord | None,
    heading: Changes,
    keep_shape: bool,
    dask: str | None,
    progress: Progress,
) -> tuple[Snapshot, Changes]:
    # An unchanged site is spared loading NumPy and SciPy.
    from hiersum.model.work import Executor
    from hiersum.pipeline.changes import Edition, changes_between, edits_between
    from hiersum.pipeline.stored import read_site
    from hiersum.pipeline.tree import build_tree
    from hiersum.runtime.workers import workers

    store = workspace.store
    versions = tree_versions(store, run)
    before = Edition.of(workspace, last) if last else None
    with workers(dask, len(versions)) as mapper:
        executor = Executor(mapper, progress)
        site = read_site(store, run.crawl, run.settings.omit, executor)
        edits = edits_between(store, before, versions, site.templates) if before else {}
        rewritten = {url for url, edit in edits.items() if edit.is_rewrite}
        old = before.snapshot if before else None
        snapshot = build_tree(site, run.settings, executor, old, keep_shape, rewritten)
    return snapshot, changes_between(before, Edition(snapshot, versions), edits, heading)

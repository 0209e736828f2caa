"""Building the tree of a workspace's latest crawl."""

from dataclasses import dataclass, replace
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.jobs.export import publish
from hiersum.jobs.history import Snapshot, load_tree
from hiersum.jobs.workspace import Workspace
from hiersum.model.changes import Changes
from hiersum.model.publication import Publication
from hiersum.model.tree import Tree
from hiersum.model.work import Progress, quietly
from hiersum.options import Settings
from hiersum.packing import fingerprint, pack
from hiersum.store import runs
from hiersum.store.content import page_versions, skipped_pages

GROUPING = ("method", "link_threshold", "text_threshold")
BUILDING = (*GROUPING, "linkage", "units", "omit", "rename", "pin")


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tree: Tree
    changes: Changes


def build_in(
    workspace: Workspace, fresh: bool = False, dask: str | None = None, progress: Progress = quietly
) -> Outcome:
    store, settings = workspace.store, workspace.settings
    crawled, last = runs.last_crawled(store), runs.last_built(store)
    if not crawled:
        raise HiersumError(f"{workspace.folder} has no finished crawl; use 'hiersum run' on it.")
    changes = Changes(runs.next_built(store, crawled), last.id if last else None, runs.now())
    if last and not fresh and is_current(workspace, last, crawled):
        content = runs.stored_tree(store, last.tree or "")
    else:
        keep_shape = bool(last and not fresh and agree(last.settings, settings, GROUPING))
        snapshot, changes = rebuild(workspace, crawled, last, changes, keep_shape, dask, progress)
        content = pack(snapshot)
    changes = replace(changes, time=runs.now())
    runs.save_tree(store, crawled, settings, fingerprint(content), content, changes)
    workspace.remember()
    _, tree = load_tree(workspace)
    publish(workspace, Publication(tree, changes, skipped_pages(store, crawled.crawl)))
    return Outcome(workspace.folder, tree, changes)


def is_current(workspace: Workspace, last: runs.RunRecord, crawled: runs.RunRecord) -> bool:
    """Whether the last tree was built from the same pages, in the same way."""
    before, now = (page_versions(workspace.store, run.crawl) for run in (last, crawled))
    return before == now and agree(last.settings, workspace.settings, BUILDING)


def agree(first: Settings, second: Settings, names: tuple[str, ...]) -> bool:
    return all(getattr(first, name) == getattr(second, name) for name in names)


def rebuild(
    workspace: Workspace,
    crawled: runs.RunRecord,
    last: runs.RunRecord | None,
    heading: Changes,
    keep_shape: bool,
    dask: str | None,
    progress: Progress,
) -> tuple[Snapshot, Changes]:
    # An unchanged site is spared loading NumPy and SciPy.
    from hiersum.jobs.batches import Crew
    from hiersum.jobs.changes import Edition, changes_between, edits_between
    from hiersum.jobs.grow import grow
    from hiersum.jobs.reading import read_site
    from hiersum.jobs.workers import workers

    store, settings = workspace.store, workspace.settings
    versions = page_versions(store, crawled.crawl)
    before = Edition.of(workspace, last) if last else None
    with workers(dask, len(versions)) as mapper:
        site = read_site(store, crawled.crawl, mapper, progress, settings.omit)
        edits = edits_between(store, before, versions, site.templates) if before else {}
        rewritten = {url for url, edit in edits.items() if edit.is_rewrite}
        old = before.snapshot if before else None
        snapshot = grow(site, settings, Crew(mapper, progress), old, keep_shape, rewritten)
    return snapshot, changes_between(before, Edition(snapshot, versions), edits, heading)

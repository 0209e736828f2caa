"""Building the tree of a workspace's latest crawl, unless the last tree still holds."""

from dataclasses import replace

from msgspec import structs

from hiersum.changes.records import Changes
from hiersum.errors import HiersumError
from hiersum.model.work import Mapper
from hiersum.options import model_of
from hiersum.pipeline.publish import Outcome, publish
from hiersum.pipeline.stages import BUILDING
from hiersum.store import runs
from hiersum.store.content import page_versions
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import load_snapshot, load_state, tree_versions


def build_in(workspace: Workspace, helper: Mapper | None = None) -> Outcome:
    run, last = _next_run(workspace), runs.last_built(workspace.store)
    unchecked = run.stats.unchecked if run.stats else 0
    heading = Changes(run.id, last.id if last else None, runs.now(), unchecked=unchecked)
    if last and _is_current(workspace, last, run):
        snapshot = structs.replace(load_snapshot(workspace, last), passing_notes=())
        return publish(workspace, run, snapshot, heading)
    from hiersum.pipeline.rebuild import rebuild  # An unchanged site is spared NumPy and SciPy.

    return rebuild(workspace, run, last, heading, helper)


def _next_run(workspace: Workspace) -> RunRecord:
    """Its settings for crawling are those that its pages came by, whatever they are now."""
    if not (crawled := runs.last_crawled(workspace.store)):
        raise HiersumError(f"{workspace.folder} has no finished crawl; use 'hiersum run' on it.")
    names = (*BUILDING.settings, "model", "model_url")
    today = {name: getattr(workspace.settings, name) for name in names}
    settings = structs.replace(crawled.settings, **today)
    return replace(runs.next_built(workspace.store, crawled), settings=settings)


def _is_current(workspace: Workspace, last: RunRecord, run: RunRecord) -> bool:
    """Whether the last tree was built from the same pages, in the same way."""
    store, invocation = workspace.store, workspace.invocation
    state, model = load_state(store, last), model_of(run.settings, invocation)
    return (
        not invocation.fresh
        and (not model or model.name == state.answered_by)
        and state.building == BUILDING.key(run.settings)
        and page_versions(store, last.crawl).keys() == page_versions(store, run.crawl).keys()
        and tree_versions(store, last) == tree_versions(store, run)
    )

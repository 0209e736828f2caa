"""Recording a run's tree, in the store and in the files of its workspace."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from hiersum.changes.records import Changes
from hiersum.errors import HiersumError
from hiersum.export import atom, render, stream
from hiersum.export.publication import Publication
from hiersum.model.tree import Tree
from hiersum.pipeline import report
from hiersum.report import preview
from hiersum.report.scope import Scope
from hiersum.safe_json import indented
from hiersum.store.catalog import count_kinds
from hiersum.store.changes import save_changes, stored_changes
from hiersum.store.content import skipped_pages
from hiersum.store.runs import RunRecord
from hiersum.workspace.files import replacing, write_atomically
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, load_tree, save_snapshot, tree_of

if TYPE_CHECKING:
    from hiersum.pipeline.site import Site


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tree: Tree
    changes: Changes
    kinds: Mapping[str, int]
    """How many pages there are of each kind."""


def publish(
    workspace: Workspace,
    run: RunRecord,
    snapshot: Snapshot,
    changes: Changes,
    site: "Site | None" = None,
    record: Callable[[], None] = lambda: None,
) -> Outcome:
    """All or nothing, so that the next run reports the changes that this one could not.

    `record` writes what else the store is to have. There is no `site` where nothing was rebuilt.
    """
    workspace.remember()
    run = replace(run, finished=changes.time)
    store, tree = workspace.store, tree_of(run, snapshot)
    skipped, scope = skipped_pages(store, run.crawl), Scope(tree.root, tree.root, run.settings.omit)
    publication = Publication(tree, changes, skipped)
    earlier = stored_changes(store, report.MAX_HISTORY, run.id - 1, with_empty=False)
    history = list(filter(None, [changes, *earlier]))[: report.MAX_HISTORY]
    parts = None if site else report.kept_parts(store, changes.since, skipped)
    parts = parts or report.made_parts(store, run, snapshot, scope, skipped, site)
    shown = report.assembled(publication, scope, parts, report.past_runs(store, run, history))
    files = {
        "changes.json": indented(changes),
        "changes.atom": atom.feed(tree, history, run.settings.omit),
        "report.html": render(shown, "html"),
        "tree.json": stream(publication, "json"),
    }
    with (
        replacing({workspace.folder / name: content for name, content in files.items()}),
        store.transaction(),
    ):
        save_snapshot(store, run, snapshot)
        save_changes(store, changes)
        report.save_parts(store, parts, run.id)
        record()
    (workspace.folder / preview.FILE).unlink(missing_ok=True)
    return Outcome(workspace.folder, tree, changes, count_kinds(store))


@contextmanager
def reporting_failure(workspace: Workspace) -> Iterator[None]:
    """After a run that fails, the report keeps the last good tree and says that it is stale."""
    try:
        yield
    except HiersumError as error:
        with suppress(HiersumError):  # There may be no tree; and the first failure is the news.
            store, (run, tree) = workspace.store, load_tree(workspace)
            [changes] = stored_changes(store, 1, until=run.id)
            publication = Publication(tree, changes, skipped_pages(store, run.crawl))
            shown = report.with_report(workspace, run, publication, str(error))
            write_atomically(workspace.folder / "report.html", render(shown, "html"))
        raise

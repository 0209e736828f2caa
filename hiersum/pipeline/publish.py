"""Recording a run's tree, in the store and in the files of its workspace."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from hiersum.export import atom, json, render
from hiersum.model.changes import Changes
from hiersum.model.publication import Publication
from hiersum.model.tree import Tree
from hiersum.store.changes import save_changes, stored_changes
from hiersum.store.content import skipped_pages
from hiersum.store.runs import RunRecord
from hiersum.workspace.files import replacing
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, save_snapshot, tree_of

if TYPE_CHECKING:
    from hiersum.pipeline.site import Site

FEED_ENTRIES = 50


def publish(
    workspace: Workspace,
    run: RunRecord,
    snapshot: Snapshot,
    changes: Changes,
    site: "Site | None" = None,
    record: Callable[[], None] = lambda: None,
) -> Tree:
    """All or nothing, so that the next run reports the changes that this one could not.

    `record` writes what else the store is to have. There is no `site` where nothing was rebuilt.
    """
    run = replace(run, finished=changes.time)
    store, tree = workspace.store, tree_of(run, snapshot)
    publication = Publication(tree, changes, skipped_pages(store, run.crawl))
    history = [changes, *stored_changes(store, FEED_ENTRIES, run.id - 1, with_empty=False)]
    files = {
        "changes.json": json.indented(changes),
        "changes.atom": atom.feed(tree, list(filter(None, history))[:FEED_ENTRIES]),
        "report.html": render(publication, "html"),
        "tree.json": render(publication, "json"),
    }
    with (
        replacing({workspace.folder / name: content for name, content in files.items()}),
        store.transaction(),
    ):
        save_snapshot(store, run, snapshot)
        save_changes(store, changes)
        record()
    return tree


@contextmanager
def reporting_failure(workspace: Workspace) -> Iterator[None]:
    yield

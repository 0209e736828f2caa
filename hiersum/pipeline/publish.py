"""Recording a run's tree, in the store and in the files of its workspace."""

from hiersum.export import atom, json, render
from hiersum.model.changes import Changes
from hiersum.model.publication import Publication
from hiersum.model.tree import Tree
from hiersum.packing import pack
from hiersum.store.content import skipped_pages
from hiersum.store.runs import RunRecord, save_tree, stored_changes
from hiersum.workspace.files import replacing
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, tree_of

FEED_ENTRIES = 50
FEED_RUNS = 2000
"""How far back the feed looks for runs that changed something."""


def publish(workspace: Workspace, run: RunRecord, snapshot: Snapshot, changes: Changes) -> Tree:
    """All or nothing, so that the next run reports the changes that this one could not."""
    store, tree = workspace.store, tree_of(run, snapshot)
    publication = Publication(tree, changes, skipped_pages(store, run.crawl))
    history = [changes, *stored_changes(store, FEED_RUNS, until=run.id - 1)]
    files = {
        "changes.json": json.indented(changes),
        "changes.atom": atom.feed(tree, list(filter(None, history))[:FEED_ENTRIES]),
        "report.html": render(publication, "html"),
        "tree.json": render(publication, "json"),
    }
    with replacing({workspace.folder / name: content for name, content in files.items()}):
        save_tree(store, run, pack(snapshot), changes)
    return tree

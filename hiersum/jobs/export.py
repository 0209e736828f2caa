"""Writing a run's results: the files of its workspace, and any other format on request."""

from dataclasses import replace

from hiersum.export import atom, json, render
from hiersum.jobs.files import write_atomically
from hiersum.jobs.workspace import Workspace
from hiersum.model.publication import Publication
from hiersum.model.tree import Topic
from hiersum.store.runs import stored_changes

FEED_ENTRIES = 50
FEED_RUNS = 2000
"""How far back the feed looks for runs that changed something."""


def publish(workspace: Workspace, publication: Publication) -> None:
    """Write a workspace's files. None is replaced unless all could be rendered."""
    changes = publication.changes
    history = [changes, *stored_changes(workspace.store, FEED_RUNS, until=changes.run - 1)]
    files = {
        "tree.json": render(publication, "json"),
        "report.html": render(publication, "html"),
        "changes.atom": atom.feed(publication.tree, list(filter(None, history))[:FEED_ENTRIES]),
        "changes.json": json.indented(changes),
    }
    for name, content in files.items():
        write_atomically(workspace.folder / name, content)


def cut(topic: Topic, depth: int) -> Topic:
    """The top levels of a tree. The pages of the topics cut off move up, so none is lost."""
    if depth:
        return replace(topic, children=tuple(cut(child, depth - 1) for child in topic.children))
    pages = tuple(page for below in topic.walk() for page in below.pages)
    return replace(topic, pages=pages, children=())

"""The tree laid flat, for the formats that cannot nest."""

from collections.abc import Iterator
from typing import NamedTuple

from hiersum.export.publication import Publication
from hiersum.model.content import Content
from hiersum.model.tree import Topic, Tree

SEPARATOR = " > "


class Row(NamedTuple):
    url: str
    title: str
    topic_id: str = ""
    topic_path: str = ""
    unplaced_reason: str = ""


def page_rows(tree: Tree) -> Iterator[Row]:
    """The pages in the tree's order, and then those outside it."""
    for path, topic in topic_paths(tree.root):
        yield from (Row(page.url, page.title, topic.id, path) for page in topic.pages)
    yield from (Row(page.url, page.title, unplaced_reason=page.reason) for page in tree.unplaced)


def page_texts(publication: Publication) -> Iterator[tuple[Row, Content]]:
    """The pages that have something of their own to say, whole, a few in memory at a time."""
    pages = publication.pages
    rows = [row for row in page_rows(publication.tree) if row.url in pages]
    rows = [row for row in rows if row.topic_id or pages[row.url].kind in ("content", "hub")]
    return zip(rows, publication.whole(row.url for row in rows), strict=True)


def topic_paths(root: Topic) -> Iterator[tuple[str, Topic]]:
    """Each topic, parents first, with the names that lead to it. Only the root's has the root's."""
    yield root.name, root
    for child in root.children:
        yield from _paths_below(child, child.name)


def _paths_below(topic: Topic, path: str) -> Iterator[tuple[str, Topic]]:
    yield path, topic
    for child in topic.children:
        yield from _paths_below(child, path + SEPARATOR + child.name)

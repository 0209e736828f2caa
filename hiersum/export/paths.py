"""The tree laid flat, for the formats that cannot nest."""

from collections.abc import Iterator

from hiersum.model.tree import Topic, Tree

SEPARATOR = " > "


def page_rows(tree: Tree) -> Iterator[tuple[str, str, str, str, str]]:
    """Each page's URL and title, its topic's id and path, and why it is unplaced if it is."""
    for path, topic in topic_paths(tree.root):
        yield from ((page.url, page.title, topic.id, path, "") for page in topic.pages)
    yield from ((page.url, page.title, "", "", page.reason) for page in tree.unplaced)


def topic_paths(root: Topic) -> Iterator[tuple[str, Topic]]:
    """Each topic, parents first, with the names that lead to it. Only the root's has the root's."""
    yield root.name, root
    for child in root.children:
        yield from paths_below(child, child.name)


def paths_below(topic: Topic, path: str) -> Iterator[tuple[str, Topic]]:
    yield path, topic
    for child in topic.children:
        yield from paths_below(child, path + SEPARATOR + child.name)

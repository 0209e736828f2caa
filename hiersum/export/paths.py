"""The tree laid flat, for the formats that cannot nest."""

from collections.abc import Iterator

from hiersum.model.tree import Topic

SEPARATOR = " > "


def topic_paths(root: Topic) -> Iterator[tuple[str, Topic]]:
    """Each topic, parents first, with the names that lead to it. Only the root's has the root's."""
    yield root.name, root
    for child in root.children:
        yield from paths_below(child, child.name)


def paths_below(topic: Topic, path: str) -> Iterator[tuple[str, Topic]]:
    yield path, topic
    for child in topic.children:
        yield from paths_below(child, path + SEPARATOR + child.name)

"""Giving each topic an id: that of the old topic it carries on, or else one never used before."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from hiersum.model.group import Group
from hiersum.topics.absence import drop_empty, positions, reinstate

MIN_OVERLAP = 0.5
"""The Jaccard overlap above which a topic is an old one. Lower, and two may both be; higher, and
a topic that gains a few pages loses its id."""


def inherit_ids(root: Group, old: Group) -> None:
    for _, group, former in sorted(_matches(root, old), key=lambda match: -match[0]):
        if not group.id and former.id:
            group.id, former.id = former.id, ""


def keep_topics(root: Group, old: Group, ids: Container[str]) -> Iterator[Group]:
    """Put back, as it was, each of these old topics that no new one carries on."""
    standing = {group.id for group in root.walk()}
    for lost, position in positions(old):
        if lost.id in ids and lost.id not in standing and lost.size:
            parts = {g.id: each for g, each in positions(lost, position.above) if g.size}
            for group in root.walk():  # Those of its parts that stand elsewhere come back to it.
                group.id = "" if group.id in parts else group.id
            yield reinstate(root, parts, parts, set(lost.urls))[lost.id]
            standing.update(parts)
            drop_empty(root)
            for group in root.walk():
                for remnant in [c for c in group.children if not c.id and c.size == 1]:
                    group.pages += remnant.urls
                    group.children.remove(remnant)


def give_new_ids(root: Group, next_id: int) -> int:
    """Returns the next unused number."""
    level = [root]
    while level := [child for group in level for child in group.children]:
        for group in level:
            if not group.id:
                group.id, next_id = f"t{next_id}", next_id + 1
    return next_id


def _matches(root: Group, old: Group) -> list[tuple[float, Group, Group]]:
    """The new and the free old topics that have most of their lasting pages in common."""
    taken, lasting = {group.id for group in root.walk()}, set(root.urls) & set(old.urls)
    free = [
        Group(sorted(lasting.intersection(g.urls)), id=g.id)
        for g in old.walk()
        if g.id not in taken
    ]
    holders = defaultdict(list)
    for former in free:
        for url in former.pages:
            holders[url].append(former)
    found = []
    for group in root.walk():
        urls = [] if group.id else [url for url in group.urls if url in lasting]
        for former, shared in Counter(former for url in urls for former in holders[url]).items():
            if (overlap := shared / (len(urls) + former.size - shared)) > MIN_OVERLAP:
                found.append((overlap, group, former))
    return found

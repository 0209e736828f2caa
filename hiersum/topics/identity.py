"""Giving each topic an id: that of the old topic it carries on, or else one never used before."""

from collections import Counter, defaultdict

from hiersum.model.group import Group

ROOT_ID = "t0"
MIN_OVERLAP = 0.5
"""The Jaccard overlap above which a topic is an old one. Lower, and two may both be; higher, and
a topic that gains a few pages loses its id."""


def identify(root: Group, old: Group | None, next_id: int) -> int:
    """Fill in the missing ids, and give the next unused number."""
    root.id = ROOT_ID
    for _, group, former in sorted(_matches(root, old), key=lambda match: -match[0]) if old else ():
        if not group.id and former.id:
            group.id, former.id = former.id, ""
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

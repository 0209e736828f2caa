"""Growing a tree that people can read, and keeping it so."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.division import MIN_PAGES, divide, pack

MAX_CHILDREN, MAX_OWN_PAGES, MAX_DEPTH = 12, 30, 6
PAGES_PER_TOPIC, SMALL_TREE = 4, 12
SPARE = 0.97
"""A new tree leaves some topics unused, so that losing a few pages forces no change."""
MAX_BUNDLE = 10


def room(depth: int) -> int:
    """The most pages that a topic may have at this depth, for the levels below to hold them."""
    return int(MAX_OWN_PAGES * 5 ** (MAX_DEPTH - depth)) if depth <= MAX_DEPTH else 0


def most_topics(pages: int) -> int:
    return max(SMALL_TREE, pages // PAGES_PER_TOPIC)


def shape(root: Group, affinity: Affinity) -> None:
    """Bring a tree within the limits, and divide its new topics while topics are to spare.

    Settled topics are changed only where a limit calls for it.
    """
    tidy(root)
    spare = int(SPARE * most_topics(root.size)) - len(list(root.walk()))
    order = count()
    waiting = [(0, next(order), root, 0)]
    while waiting:
        _, _, group, depth = heapq.heappop(waiting)
        spare += make_room(group, depth)
        before = set(group.children)
        if is_crowded(group):
            regroup(group, depth, affinity)
        elif wants_dividing(group, depth) and spare > 1:
            items = bundles(group.pages, affinity)
            if parts := parts_of(items, affinity, min(spare, MAX_CHILDREN), room(depth + 1)):
                group.pages, group.children = [], parts
        spare -= len(set(group.children) - before)
        group.settled = True
        for child in group.children:
            heapq.heappush(waiting, (-child.size, next(order), child, depth + 1))
    thin_out(root)


def is_crowded(group: Group) -> bool:
    return len(group.children) > MAX_CHILDREN or (
        len(group.own) > MAX_OWN_PAGES and len(group.pages) > 1
    )


def wants_dividing(group: Group, depth: int) -> bool:
    # A section that fits on a screen reads best as its authors made it.
    least = MAX_CHILDREN + 1 if group.heading and depth else 2 * MIN_PAGES
    return (
        not group.settled and not group.children and depth < MAX_DEPTH and len(group.pages) >= least
    )


def make_room(group: Group, depth: int) -> int:
    """Dissolve the children that are too large for their depth, and say how many."""
    dissolved = 0
    while oversized := [child for child in group.children if child.size > room(depth + 1)]:
        group.absorb(oversized[0])
        dissolved += 1
    return dissolved


def regroup(group: Group, depth: int, affinity: Affinity) -> None:
    """Gather a crowded group's pages, and its children too if need be, into fewer children."""
    apart = [child for child in group.children if child.language][: MAX_CHILDREN // 2]
    if len(group.children) <= MAX_CHILDREN // 2:
        apart = group.children
    items = [child for child in group.children if child not in apart]
    staying = group.pages if len(group.own) <= MAX_OWN_PAGES and depth else []
    loose = [] if staying else bundles(group.pages, affinity)
    most = MAX_CHILDREN - len(apart)
    largest = room(depth + 1)
    parts = parts_of(items + loose, affinity, most, largest, children=set(items), forced=True)
    singles = [part for part in parts if part.size == 1]
    group.pages = staying + [url for part in singles for url in part.urls]
    group.children = apart + [part for part in parts if part not in singles]
    if len(group.children) > MAX_CHILDREN:
        # The children would not pack, so they give way to their pages.
        group.children, group.pages = [], [url for url in group.urls if url not in group.anchors]
        regroup(group, depth, affinity)


def parts_of(
    items: list[Group],
    affinity: Affinity,
    most: int,
    largest: int,
    children: Iterable[Group] = (),
    forced: bool = False,
) -> list[Group]:
    """Items that are `children` stay topics; the others are only bundles of pages."""
    sums, counts = affinity.between([item.urls for item in items])
    sizes = [item.size for item in items]
    # The more parts, the fewer of the site's own sections are hidden a level down.
    parts = divide(sums, counts, sizes, most, largest, fine=bool(children))
    if forced and not parts:
        parts = pack(sums, counts, sizes, largest)
    return [joined([items[number] for number in part], set(children)) for part in parts]


def joined(items: list[Group], children: set[Group]) -> Group:
    topics = [item for item in items if item in children]
    pages = [url for item in items if item not in children for url in item.pages]
    if len(topics) == 1 and len(pages) <= topics[0].size / 4:
        topics[0].pages += pages
        return topics[0]
    return Group(pages, topics)


def bundles(pages: Iterable[str], affinity: Affinity) -> list[Group]:
    """Each page with its near-duplicates, which go where it goes."""
    families = defaultdict(list)
    for url in sorted(pages):
        families[affinity.row[url]].append(url)
    return [
        Group(family[start : start + MAX_BUNDLE])
        for family in families.values()
        for start in range(0, len(family), MAX_BUNDLE)
    ]


def tidy(group: Group) -> None:
    """Dissolve the topics of one page, and those that are all that their parent holds."""
    for child in list(group.children):
        tidy(child)
        if child.size < 2:
            group.absorb(child)
    if len(group.children) == 1 and not group.own:
        group.absorb(group.children[0])


def thin_out(root: Group) -> None:
    """Give up the smallest topics while there are too many."""
    excess = len(list(root.walk())) - most_topics(root.size)
    while excess > 0:
        ends = [
            (p, c) for p in root.walk() for c in p.children if not c.children and not c.protected
        ]
        before = excess
        for parent, child in sorted(ends, key=lambda end: end[1].size):
            if excess > 0 and merge_away(parent, child, at_root=parent is root):
                excess -= 1
        if excess == before:
            break
    tidy(root)


def merge_away(parent: Group, child: Group, at_root: bool) -> bool:
    """Move a childless topic's pages to its parent or, failing that, to a sibling with room."""
    siblings = sorted(
        (other for other in parent.children if other is not child), key=lambda g: g.size
    )
    for heir in siblings if at_root else [parent, *siblings]:
        if len(heir.own) + child.size <= MAX_OWN_PAGES:
            parent.children.remove(child)
            heir.pages += child.own
            return True
    return False

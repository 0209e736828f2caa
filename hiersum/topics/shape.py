"""Growing a tree that people can read, and keeping it so."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.division import MIN_PAGES, Items, divide, pack

MAX_CHILDREN, MAX_OWN_PAGES, MAX_DEPTH = 12, 30, 6
PAGES_PER_TOPIC, SMALL_TREE = 4, 12
SPARE = 0.97
"""A new tree leaves some topics unused, so that losing a few pages forces no change."""
MAX_BUNDLE = 10
TOP_LEVEL = 8
ROOT_PAGES = 5


def room(depth: int) -> int:
    """The most pages that a topic may have at this depth, for the levels below to hold them."""
    return int(MAX_OWN_PAGES * 5 ** (MAX_DEPTH - depth)) if depth <= MAX_DEPTH else 0


def most_topics(pages: int) -> int:
    return max(SMALL_TREE, pages // PAGES_PER_TOPIC)


def shape(root: Group, affinity: Affinity) -> None:
    """Bring a tree within the limits, and divide its topics, largest first, while any are to spare.

    Settled topics are changed only where a limit calls for it.
    """
    tidy(root)
    spare = int(SPARE * most_topics(root.size)) - len(list(root.walk()))
    order = count()
    waiting = [(0, next(order), root, 0)]
    while waiting:
        _, _, group, depth = heapq.heappop(waiting)
        before = set(group.children)
        while oversized := [child for child in group.children if child.size > room(depth + 1)]:
            group.absorb(oversized[0])
        if len(group.children) > MAX_CHILDREN or is_overfull(group, depth):
            regroup(group, depth, affinity)
        elif wants_dividing(group, depth) and spare > 1:
            pages = bundles(group.pages, affinity)
            most = min(spare, MAX_CHILDREN)
            if parts := divide(items(pages, affinity), fewest(group, depth), most, room(depth + 1)):
                group.pages, group.children = [], joined(parts, pages, topics=0)
        spare -= len(set(group.children) - before)
        group.settled = True
        for child in group.children:
            heapq.heappush(waiting, (-child.size, next(order), child, depth + 1))
    thin_out(root)


def is_overfull(group: Group, depth: int) -> bool:
    # Where there are topics, a page that stands in the root is as good as unplaced.
    limit = MAX_OWN_PAGES if depth or not group.children else ROOT_PAGES + len(group.anchors)
    return len(group.own) > limit and len(group.pages) > 1


def wants_dividing(group: Group, depth: int) -> bool:
    # A section that fits in one list reads best as its authors made it.
    is_section = bool(group.heading and depth)
    if group.settled or group.children or is_section or depth == MAX_DEPTH:
        return False
    return len(group.pages) >= 2 * MIN_PAGES


def fewest(group: Group, depth: int) -> int:
    """The top level is what people read: a few broad topics would tell them little."""
    return 2 if depth else min(TOP_LEVEL, round(group.size**0.5 / 2))


def regroup(group: Group, depth: int, affinity: Affinity) -> None:
    """Gather a crowded group's pages, and its children too if need be, into fewer children."""
    apart = group.children
    if len(apart) > MAX_CHILDREN // 2:
        apart = [child for child in apart if child.language][: MAX_CHILDREN // 3]
    topics = [child for child in group.children if child not in apart]
    staying = [] if is_overfull(group, depth) else group.pages
    members = topics + ([] if staying else bundles(group.pages, affinity))
    most, largest = MAX_CHILDREN - len(apart), room(depth + 1)
    # The more parts there are, the fewer topics are hidden a level down.
    wanted = most if topics else fewest(group, depth) - len(apart)
    measured = items(members, affinity)
    parts = divide(measured, wanted, most, largest) or pack(measured, largest)
    if len(parts) > most and group.children:
        group.children, group.pages = [], [url for url in group.urls if url not in group.anchors]
        return regroup(group, depth, affinity)
    group.pages, group.children = staying, apart + joined(parts, members, len(topics))
    for single in [child for child in group.children if child.size == 1]:
        group.absorb(single)
    return None


def items(members: list[Group], affinity: Affinity) -> Items:
    sums, counts = affinity.between([member.urls for member in members])
    return Items(sums, [member.size for member in members], counts)


def joined(parts: list[list[int]], members: list[Group], topics: int) -> list[Group]:
    """A group for each part. The first `topics` members stay topics; the rest are only pages."""
    groups = []
    for part in parts:
        children = [members[number] for number in part if number < topics]
        pages = [url for number in part if number >= topics for url in members[number].pages]
        if len(children) == 1 and len(pages) <= children[0].size / 4:
            children[0].pages += pages
            groups += children
        else:
            groups.append(Group(pages, children))
    return groups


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

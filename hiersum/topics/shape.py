"""Growing a tree that people can read, and keeping it so."""

import heapq
from collections.abc import Callable, Set
from itertools import count

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.limits import (
    FEW_LOOSE,
    MAX_CHILDREN,
    MAX_DEPTH,
    MAX_OWN_PAGES,
    MIN_PAGES,
    most_topics,
    room,
)
from hiersum.topics.pruning import thin_out, tidy
from hiersum.topics.regrouping import adopt, divided, gather_children, packed, shelve_documents

SPARE = 0.97
"""A new tree leaves some topics unused, so that losing a few pages forces no change."""
TOP_LEVEL = 8
"""The children that a large root gets at least. Fewer say little; more split a subject."""
ROOT_PAGES, ROOT_SHARE = 5, 0.01
"""The pages that may stand in the root beside topics, and their share of a new tree. More are as
good as unplaced; fewer, and a stray pair becomes a topic."""
MIN_FOUND = 5
"""A smaller cluster stays in its category's own list. Lower, and three stray posts are a topic
that no name is true of; higher, and the list is too long to take them."""

Comparer = Callable[[Group], Affinity]
"""Gives an affinity that covers a group's own pages, and at least a sample of each child's."""


def shape(
    root: Group, compare: Comparer, untouched: Set[Group] = frozenset(), over: int = 0
) -> None:
    """Bring a tree within the limits, and divide its topics, largest first, while any are to spare.

    Settled topics change only where a limit calls for it, and `untouched` ones not even then. The
    tree may have so many topics `over` the limit.
    """
    tidy(root, untouched)
    spare = int(SPARE * most_topics(root.size)) - len(list(root.walk()))
    order = count()
    waiting = [(0, next(order), root, 0)]
    while waiting:
        _, _, group, depth = heapq.heappop(waiting)
        before = len(list(group.walk()))
        while oversized := [child for child in group.children if child.size > room(depth + 1)]:
            for child in oversized:
                group.absorb(child)
        if _is_overfull(group, depth):
            _move_pages_down(group, depth, affinity := compare(group))
            if group is root:
                shelve_documents(root, affinity)
        elif _wants_dividing(group, depth) and spare > 1:
            most = min(spare, MAX_CHILDREN)
            if parts := divided(group.pages, _fewest(group, depth), most, depth, compare(group)):
                group.pages, group.children = [], parts
        if len(group.children) > MAX_CHILDREN:
            gather_children(group, depth, compare(group))
        spare -= len(list(group.walk())) - before
        group.settled = True
        for child in group.children:
            if child not in untouched:
                heapq.heappush(waiting, (-child.size, next(order), child, depth + 1))
    thin_out(root, most_topics(root.size) + over, untouched)


def _is_overfull(group: Group, depth: int) -> bool:
    limit = MAX_OWN_PAGES
    if group.children and not depth:
        few = ROOT_PAGES if group.settled else min(ROOT_PAGES, int(ROOT_SHARE * group.size))
        limit = len(group.anchors) + few
    return len(group.own) > limit and len(group.pages) > 1 and depth < MAX_DEPTH


def _wants_dividing(group: Group, depth: int) -> bool:
    # A section that fits in one list reads best as its authors made it.
    if group.settled or group.children or (group.origin and depth) or depth == MAX_DEPTH:
        return False
    return len(group.pages) >= 2 * MIN_PAGES


def _fewest(group: Group, depth: int) -> int:
    """The top level is what people read: a few broad topics would tell them little."""
    return 2 if depth else min(TOP_LEVEL, round(group.size**0.5 / 2))


def _move_pages_down(group: Group, depth: int, affinity: Affinity) -> None:
    """Move the pages of an overfull group into its children, old or new."""
    adopt(group, depth, affinity)
    if not _is_overfull(group, depth):
        return
    pages, others = group.pages, len(group.children)
    most = max(MAX_CHILDREN - others, round(MAX_CHILDREN * len(pages) / group.size))
    if others and len(pages) <= MAX_OWN_PAGES and (most < 2 or len(pages) < FEW_LOOSE):
        parts = [Group(pages)]
    else:
        topics = sum(child.origin != "document" for child in group.children)
        parts = divided(pages, _fewest(group, depth) - topics, max(most, 2), depth, affinity)
        parts = parts or packed(pages, depth, affinity)
    group.pages = []
    for part in sorted(parts, key=lambda part: part.size):
        is_slight = _is_category(group) and part.size < MIN_FOUND
        if part.size == 1 or (is_slight and len(group.own) + part.size <= MAX_OWN_PAGES):
            group.pages += part.pages
        else:
            part.settled = _is_fine_enough(part, group)
            group.children.append(part)


def _is_fine_enough(part: Group, parent: Group) -> bool:
    """What categories leave unsorted hangs together too loosely to be divided twice."""
    if _is_category(parent):
        return part.size <= MAX_OWN_PAGES
    return part.size < FEW_LOOSE and any(map(_is_category, parent.children))


def _is_category(group: Group) -> bool:
    """Whether the authors made it by filing pages, with no hub to introduce them."""
    return not group.anchors and (group.origin == "category" or bool(group.origin and group.url))

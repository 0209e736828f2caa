"""Growing a tree that people can read, and keeping it so."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from itertools import accumulate, count

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.cells import BLOCK
from hiersum.topics.division import Items, divide, pack
from hiersum.topics.limits import (
    MAX_CHILDREN,
    MAX_DEPTH,
    MAX_OWN_PAGES,
    MIN_PAGES,
    most_topics,
    room,
)
from hiersum.topics.pruning import thin_out, tidy

SPARE = 0.97
"""A new tree leaves some topics unused, so that losing a few pages forces no change."""
MAX_BUNDLE = 10
"""Near-duplicates move together in lots of this many. More, and a lot may not fit in a topic."""
TOP_LEVEL = 8
"""The children that a large root gets at least. Fewer say little; more split a subject."""
ROOT_PAGES, ROOT_SHARE = 5, 0.01
"""The pages that may stand in the root beside topics, and their share of a new tree. More are as
good as unplaced; fewer, and a stray pair becomes a topic."""
MAX_FINE = 400
"""A large site's topic is divided by cells above this size. Lower, and small topics are as rough as
cells; higher, and pages find only their near twins, which show no broader subject."""
GATHERED_SHARE = 0.125
"""The mean share of its parent that a gathering of topics may hold. Lower, and large sections are
merged too; higher, and much of a site hides in one heap that no name is true of."""
ADOPTED = 0.6
"""The share of its affinity that a page without a category must have to one, to join it. Lower, and
"About us" is a recipe; higher, and a post that was never filed stands apart from its like."""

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
        if is_overfull(group, depth):
            house_pages(group, depth, compare(group))
        elif wants_dividing(group, depth) and spare > 1:
            most = min(spare, MAX_CHILDREN)
            if parts := divided(group.pages, fewest(group, depth), most, depth, compare(group)):
                group.pages, group.children = [], parts
        if len(group.children) > MAX_CHILDREN:
            gather_children(group, depth, compare(group))
        spare -= len(list(group.walk())) - before
        group.settled = True
        for child in group.children:
            if child not in untouched:
                heapq.heappush(waiting, (-child.size, next(order), child, depth + 1))
    thin_out(root, most_topics(root.size) + over, untouched)


def is_overfull(group: Group, depth: int) -> bool:
    limit = MAX_OWN_PAGES
    if group.children and not depth:
        few = ROOT_PAGES if group.settled else min(ROOT_PAGES, int(ROOT_SHARE * group.size))
        limit = len(group.anchors) + few
    return len(group.own) > limit and len(group.pages) > 1 and depth < MAX_DEPTH


def wants_dividing(group: Group, depth: int) -> bool:
    # A section that fits in one list reads best as its authors made it.
    if group.settled or group.children or (group.origin and depth) or depth == MAX_DEPTH:
        return False
    return len(group.pages) >= 2 * MIN_PAGES


def fewest(group: Group, depth: int) -> int:
    """The top level is what people read: a few broad topics would tell them little."""
    return 2 if depth else min(TOP_LEVEL, round(group.size**0.5 / 2))


def house_pages(group: Group, depth: int, affinity: Affinity) -> None:
    """Move the pages of an overfull group into its children, old or new."""
    adopt(group, depth, affinity)
    if not is_overfull(group, depth):
        return
    pages, others = group.pages, len(group.children)
    most = max(MAX_CHILDREN - others, round(MAX_CHILDREN * len(pages) / group.size))
    if others and len(pages) <= MAX_OWN_PAGES and (most < 2 or len(pages) < 4 * MIN_PAGES):
        parts = [Group(pages)]
    else:
        wanted = fewest(group, depth) - others
        parts = divided(pages, wanted, max(most, 2), depth, affinity) or packed(
            pages, depth, affinity
        )
    group.pages = [url for part in parts if part.size == 1 for url in part.pages]
    group.children += [part for part in parts if part.size > 1]


def adopt(group: Group, depth: int, affinity: Affinity) -> None:
    """A page without a category joins the one that its closest pages are in."""
    topics = [child for child in group.children if child.origin == "category"]
    if not topics:
        return
    pages = bundles(group.pages, affinity)
    sums, _ = affinity.between([member.urls for member in (*topics, *pages)])
    pull, sizes = sums[len(topics) :, : len(topics)], [topic.size for topic in topics]
    best, strength = pull.argmax(axis=1).tolist(), pull.max(axis=1).toarray().tolist()
    group.pages, spaces = [], [min(size // 2, room(depth + 1) - size) for size in sizes]
    for bundle, number, total in zip(pages, best, strength, strict=True):
        degree = affinity.degrees[affinity.row[bundle.pages[0]]]
        joins = total > ADOPTED * degree and spaces[number] >= bundle.size
        (topics[number] if joins else group).pages += bundle.pages
        spaces[number] -= joins * bundle.size


def divided(urls: list[str], fewest: int, most: int, depth: int, affinity: Affinity) -> list[Group]:
    """The parts of these pages, or none if they are all of a piece."""
    for level in (affinity.coarse if len(urls) > MAX_FINE else None, affinity):
        if level:
            pages = bundles(urls, level, MAX_BUNDLE if level is affinity else len(urls))
            if parts := divide(items(pages, level), fewest, most, room(depth + 1)):
                return [Group([url for n in part for url in pages[n].pages]) for part in parts]
    return []


def packed(urls: list[str], depth: int, affinity: Affinity) -> list[Group]:
    pages = bundles(urls, affinity)
    parts = pack(items(pages, affinity), room(depth + 1))
    return [Group([url for n in part for url in pages[n].pages]) for part in parts]


def gather_children(group: Group, depth: int, affinity: Affinity) -> None:
    """Leave as many large children in view as can be, and put the others together by closeness."""
    by_size = sorted(group.children, key=lambda child: (not child.language, -child.size))
    hidden = list(accumulate(child.size for child in reversed(by_size)))[::-1]
    fair = min(GATHERED_SHARE * hidden[0], room(depth + 1))
    shown = max(n for n in range(MAX_CHILDREN) if not n or hidden[n] <= fair * (MAX_CHILDREN - n))
    topics, most = by_size[shown:], MAX_CHILDREN - shown
    parts = [list(range(len(topics)))]
    if most > 1:
        level = affinity.coarse if affinity.coarse and hidden[shown] > BLOCK else affinity
        measured, largest = items(topics, level), room(depth + 1)
        # The more parts there are, the fewer topics are hidden a level down.
        parts = divide(measured, most, most, largest) or pack(measured, largest)
    if len(parts) > most:
        loose = [url for url in group.urls if url not in group.anchors]
        group.pages, group.children = [], packed(loose, depth, affinity)
    else:
        sets = ([topics[number] for number in part] for part in parts)
        group.children = by_size[:shown] + [Group(children=s) if s[1:] else s[0] for s in sets]


def items(members: list[Group], affinity: Affinity) -> Items:
    sums, counts = affinity.between([member.urls for member in members])
    return Items(sums, [member.size for member in members], counts)


def bundles(pages: Iterable[str], affinity: Affinity, most: int = MAX_BUNDLE) -> list[Group]:
    """Each page with those that share its row, which go where it goes."""
    families = defaultdict(list)
    for url in sorted(pages):
        families[affinity.row[url]].append(url)
    return [
        Group(family[start : start + most])
        for family in families.values()
        for start in range(0, len(family), most)
    ]

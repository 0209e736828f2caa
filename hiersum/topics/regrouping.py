"""The ways to bring a group within the limits: adopting, dividing and gathering."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.cells import BLOCK
from hiersum.topics.division import Items, divide, pack
from hiersum.topics.limits import MAX_CHILDREN, room

MAX_BUNDLE = 10
"""Near-duplicates move together in lots of this many. More, and a lot may not fit in a topic."""
MAX_FINE = 400
"""A large site's topic is divided by cells above this size. Lower, and small topics are as rough as
cells; higher, and pages find only their near twins, which show no broader subject."""
GATHERED_SHARE = 0.125
"""The mean share of its parent that a gathering of topics may hold. Lower, and large sections are
merged too; higher, and much of a site hides in one topic that no name is true of."""
ADOPTED = 0.6
"""The share of its affinity that a page without a category must have to one, to join it. Lower, and
"About us" is a recipe; higher, and a post that was never filed stands apart from its like."""
SHELVED = 0.1
"""How far a main topic's share of a long document's affinity must exceed its share of the pages.
Lower, and a report on everything hides in one; higher, and a blog's long posts are main topics."""


def adopt(group: Group, depth: int, affinity: Affinity) -> None:
    """A page without a category joins the one that its closest pages are in."""
    topics = [child for child in group.children if child.origin == "category"]
    if not topics:
        return
    pages = _bundles(group.pages, affinity)
    pull = affinity.towards([each.pages[0] for each in pages], [topic.urls for topic in topics])
    sizes = [topic.size for topic in topics]
    best, strength = pull.argmax(axis=1).tolist(), pull.max(axis=1).toarray().tolist()
    group.pages, spaces = [], [min(size // 2, room(depth + 1) - size) for size in sizes]
    for bundle, number, total in zip(pages, best, strength, strict=True):
        degree = affinity.degrees[affinity.row[bundle.pages[0]]]
        joins = total > ADOPTED * degree and spaces[number] >= bundle.size
        (topics[number] if joins else group).pages += bundle.pages
        spaces[number] -= joins * bundle.size


def shelve_documents(root: Group, affinity: Affinity) -> None:
    """A long document joins the cluster that it is closest to, unless it would outweigh it."""
    documents = [child for child in root.children if child.origin == "document" and not child.id]
    topics = [child for child in root.children if child.origin != "document"]
    if not documents or len(topics) < 2:
        return
    sums, _ = affinity.between([group.urls for group in (*documents, *topics)])
    pulls = sums[: len(documents), len(documents) :].toarray()
    sizes = np.array([topic.size for topic in topics])
    leads = pulls / pulls.sum(axis=1, keepdims=True).clip(min=1e-9) - sizes / sizes.sum()
    for document, lead in zip(documents, leads, strict=True):
        topic = topics[best := lead.argmax()]
        if lead[best] > SHELVED and document.size <= sizes[best] and not (topic.origin or topic.id):
            root.children.remove(document)
            topic.children.append(document)


def divided(urls: list[str], fewest: int, most: int, depth: int, affinity: Affinity) -> list[Group]:
    """The parts of these pages, or none if they are all of a piece."""
    for level in (affinity.coarse if len(urls) > MAX_FINE else None, affinity):
        if level:
            pages = _bundles(urls, level, MAX_BUNDLE if level is affinity else len(urls))
            if parts := divide(_items(pages, level), fewest, most, room(depth + 1)):
                return _joined(parts, pages)
    return []


def packed(urls: list[str], depth: int, affinity: Affinity) -> list[Group]:
    pages = _bundles(urls, affinity)
    return _joined(pack(_items(pages, affinity), room(depth + 1)), pages)


def _joined(parts: list[list[int]], members: list[Group]) -> list[Group]:
    return [Group([url for number in part for url in members[number].pages]) for part in parts]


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
        measured, largest = _items(topics, level), room(depth + 1)
        # The more parts there are, the fewer topics are hidden a level down.
        parts = divide(measured, most, most, largest) or pack(measured, largest)
    if len(parts) > most:
        loose = [url for url in group.urls if url not in group.anchors]
        group.pages, group.children = [], packed(loose, depth, affinity)
    else:
        sets = ([topics[number] for number in part] for part in parts)
        group.children = by_size[:shown] + [Group(children=s) if s[1:] else s[0] for s in sets]


def _items(members: list[Group], affinity: Affinity) -> Items:
    sums, counts = affinity.between([member.urls for member in members])
    return Items(sums, [member.size for member in members], counts)


def _bundles(pages: Iterable[str], affinity: Affinity, most: int = MAX_BUNDLE) -> list[Group]:
    """Each page with those that share its row, which go where it goes."""
    families = defaultdict(list)
    for url in sorted(pages):
        families[affinity.row[url]].append(url)
    return [
        Group(family[start : start + most])
        for family in families.values()
        for start in range(0, len(family), most)
    ]

"""From a site's pages, and its last tree if it has one, to its tree of groups."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from copy import deepcopy
from dataclasses import dataclass, field

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.topics.affinity import Affinity, affinity
from hiersum.topics.continuity import carried_on, restricted, start_over
from hiersum.topics.copies import originals
from hiersum.topics.fused import skeleton
from hiersum.topics.graph import LinkGraph
from hiersum.topics.identity import identify
from hiersum.topics.listings import listings
from hiersum.topics.shape import shape

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Past:
    """The last run's tree."""

    root: Group | None = None
    next_id: int = 1
    churn: Mapping[str, int] = field(default_factory=dict)
    """By topic id, the pages that have come or gone since the topic was last divided."""
    rewritten: Set[str] = frozenset()
    """Pages whose text has changed so much that they must find their place again."""
    binding: bool = False
    """Whether its shape is kept. If not, only its ids are."""
    partial: bool = False
    """Whether so little has changed that only the touched topics need be looked at."""
    copies: Set[str] = frozenset()


@dataclass(frozen=True)
class Arrangement:
    root: Group
    next_id: int
    churn: dict[str, int]
    copies: frozenset[str]
    """Near-duplicates and pages of teasers, which another page speaks for."""
    discarded: Sequence[str] = ()
    notes: tuple[str, ...] = ()


def arrange(
    pages: Sequence[Content], graph: LinkGraph, settings: Settings, past: Past, executor: Executor
) -> Arrangement:
    mapper = executor.mapper
    teasing = listings(pages)
    representatives = originals([page for page in pages if page.url not in teasing], mapper)
    representatives |= {url: representatives[first] for url, first in teasing.items()}
    similarity = affinity(pages, representatives, mapper)
    churn = Counter(past.churn if past.binding else {})
    discarded: Sequence[str] = ()
    notes: tuple[str, ...] = ()
    if settings.method == "paper":
        root, discarded, notes = by_the_paper(pages, settings)
    else:
        root = fused(pages, settings, past, churn, similarity)
    put_in_order(root, similarity)
    old = past.root and restricted(past.root, representatives.keys() - past.rewritten)
    next_id = identify(root, old, past.next_id)
    if settings.method == "paper":
        root.pages += [url for url in discarded if url in settings.pin]
        discarded = [url for url in discarded if url not in settings.pin]
        pin(root, settings.pin)
        put_in_order(root, similarity)
    lasting = {group.id: churn[group.id] for group in root.walk() if churn[group.id]}
    hubs = {url for group in root.walk() for url in group.anchors[:1] if url in teasing}
    copies = (
        frozenset(url for url, representative in representatives.items() if url != representative)
        - hubs
    )
    return Arrangement(root, next_id, lasting, copies, discarded, notes)


def by_the_paper(
    pages: Sequence[Content], settings: Settings
) -> tuple[Group, Sequence[str], tuple[str, ...]]:
    from hiersum.topics.paper import combination_clustering  # networkx is slow to import.

    found = combination_clustering(pages, settings.link_threshold, settings.text_threshold)
    if not found.clusters:
        return Group(found.discarded), (), (*found.notes, "No cluster survived.")
    if len(found.clusters) == 1:
        return Group(found.clusters[0]), found.discarded, found.notes
    return Group(children=list(map(Group, found.clusters))), found.discarded, found.notes


def fused(
    pages: Sequence[Content],
    settings: Settings,
    past: Past,
    churn: Counter[str],
    similarity: Affinity,
) -> Group:
    given = skeleton(pages, similarity)
    root = deepcopy(given)
    shape(root, similarity)
    if not past.root:
        return root
    old, present = deepcopy(past.root), {page.url for page in pages}
    hubs = {url for group in given.walk() for url in group.anchors}
    for group in old.walk():
        group.protected = group.id in settings.rename or group.id in settings.pin.values()
        group.anchors = [url for url in group.pages[:1] if url in hubs]
        del group.pages[: len(group.anchors)]
    staying = present - past.rewritten
    if past.binding:
        root = carried_on(old, root, given, staying, churn, similarity)
    elif any(group.protected for child in old.children for group in child.walk()):
        root = carried_on(old, root, given, staying, Counter(), similarity)
        start_over(root, given, is_root=True)
    root.id = old.id
    pin(root, settings.pin)
    shape(root, similarity)
    return root


def pin(root: Group, pins: Mapping[str, str]) -> None:
    home, topics = root.homes(), {group.id: group for group in root.walk()}
    for url, topic in pins.items():
        if url not in home or topic not in topics:
            missing = f"topic {topic}" if url in home else "such page"
            log.warning("The pin of %s has no effect: the tree has no %s.", url, missing)
            continue
        (home[url].anchors if url in home[url].anchors else home[url].pages).remove(url)
        topics[topic].anchors.append(url)


def put_in_order(root: Group, similarity: Affinity) -> None:
    """The largest topics first, and in each the most central pages."""
    for group in root.walk():
        group.pages = similarity.by_centrality(group.pages, group.urls)
        group.children.sort(key=lambda child: (-child.size, min(child.urls)))

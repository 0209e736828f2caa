"""Carrying a tree on to the next run, so that topics change only when their pages call for it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.division import MIN_PAGES
from hiersum.topics.sections import GIANT_SHARE

MAX_CHURN, MIN_CHURN = 0.25, 6
"""A topic is divided anew once a quarter of its pages, and at least six, have come or gone."""
NEWBORN_SHARE = 0.75
BURST = 0.75
SAME_TOPIC = 0.5


def carried_on(
    old: Group,
    fresh: Group,
    skeleton: Group,
    staying: Set[str],
    churn: Counter[str],
    affinity: Affinity,
) -> Group:
    """The old tree with today's pages. `churn` is brought up to date.

    `staying` are the pages that keep their place, and `fresh` is the tree that a first run would
    give: it shows where the others belong. The result still needs shaping.
    """
    root = restricted(old, staying)
    welcome(fresh, root, root.homes(), affinity)
    churn.update(turnover(old, root))
    for group in list(unsettled(root, churn)):
        for below in group.walk():
            del churn[below.id]
        start_over(group, skeleton, is_root=group is root)
    return root


def restricted(group: Group, urls: Set[str]) -> Group:
    """A copy with only these pages."""
    return replace(
        group,
        pages=[url for url in group.pages if url in urls],
        anchors=[url for url in group.anchors if url in urls],
        children=[restricted(child, urls) for child in group.children],
    )


def welcome(fresh: Group, fallback: Group, home: Mapping[str, Group], affinity: Affinity) -> None:
    """Put each new page with the old pages that a fresh tree has beside it."""
    known = [url for url in fresh.urls if url in home]
    beside = [url for url in fresh.own if url in home] or known
    for url in fresh.own:
        if url not in home:
            closest = affinity.closest(url, beside)
            (home[closest] if closest else fallback).pages.append(url)
    around = lowest_holding(fallback, set(known))
    for child in fresh.children:
        new = {url for url in child.urls if url not in home}
        if len(new) >= max(MIN_PAGES, NEWBORN_SHARE * child.size):
            around.children.append(restricted(child, new))
        elif new:
            welcome(child, around, home, affinity)


def lowest_holding(group: Group, urls: Set[str]) -> Group:
    """The topic, at or below this one, that is most nearly these pages."""

    def overlap(topic: Group) -> float:
        return len(urls & set(topic.urls)) / len(urls | set(topic.urls))

    closer = (c for c in group.children if c.id and urls and overlap(c) > overlap(group))
    return next((lowest_holding(child, urls) for child in closer), group)


def turnover(old: Group, new: Group) -> dict[str, int]:
    """For each topic, the pages that came or went. A burst in one part is that part's affair."""
    before = {group.id: set(group.urls) for group in old.walk()}
    changed = {group: len(before[group.id] ^ set(group.urls)) for group in new.walk() if group.id}
    counts = {}
    for group, count in changed.items():
        parts = (child for child in group.children if child.size <= GIANT_SHARE * group.size)
        burst = max((changed.get(part, 0) for part in parts), default=0)
        counts[group.id] = (
            max(count - burst, 0) if burst >= max(MIN_PAGES, BURST * count) else count
        )
    return counts


def unsettled(group: Group, churn: Mapping[str, int]) -> Iterator[Group]:
    count = churn.get(group.id, 0)
    if count >= max(MIN_CHURN, MAX_CHURN * (group.size - count / 2)):
        yield group
    else:
        for child in group.children:
            yield from unsettled(child, churn)


def start_over(group: Group, skeleton: Group, is_root: bool) -> None:
    """Forget how a topic was divided, but for the topics below it that the user has touched."""
    kept = list(protected(group))
    free = set(group.urls).difference(*(topic.urls for topic in kept))
    given = restricted(skeleton, free)
    while not is_root and (whole := [c for c in given.children if c.size > SAME_TOPIC * len(free)]):
        given.absorb(whole[0])
    anchors = given.anchors if is_root else [url for url in group.anchors if url in free]
    group.pages = [url for url in given.own if url not in anchors]
    given = restricted(given, free.difference(anchors))
    group.children = [child for child in given.children if child.size] + kept
    group.anchors, group.settled = anchors, False


def protected(group: Group) -> Iterator[Group]:
    for child in group.children:
        yield from [child] if child.protected else protected(child)

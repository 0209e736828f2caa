"""Filing each page under one of its categories, and those under each other."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.categories import Category
from hiersum.topics.headings import folded
from hiersum.topics.limits import GIANT_SHARE, MAX_DEPTH, MAX_OWN_PAGES, MIN_PAGES, NEARLY_ALL

LIFT, TAG_LIFT = 1.1, 2.0
"""How many times closer than chance the pages of a category are, and of a tag. Lower, and "Editor's
picks" is a topic; higher, and a broad one such as "Opinion" is lost."""
MIN_FREE = 0.25
"""With less of its pages free, a category is a remainder. Lower, and it takes pages back from
better ones; higher, and categories that overlap lose theirs."""
MIN_ACROSS, MIN_ACROSS_SHARE = 5, 0.02
"""The least pages, and share of its parent, of a topic made by a tag or by a category that lies
mostly elsewhere. Lower, and they crowd out subjects; higher, and the authors' words go unused."""
COVERED = 0.6
"""A category with this share of its pages in one topic makes none further down. Lower, and a year
divides no section; higher, and "Sides" turns up again under "Main dishes"."""

Members = Mapping[Category, Set[str]]


class Level(NamedTuple):
    group: Group
    above: tuple[str, ...] = ()
    """Its name and its ancestors', folded. The root has none."""
    covered: frozenset[Category] = frozenset()
    """The categories that have their topic higher up."""


def file_pages(root: Group, categories: Sequence[Category], affinity: Affinity) -> None:
    """Give the pages that stand loose in each group to topics of their categories."""
    strength, filed_under = {}, defaultdict(list)
    for category in categories:
        cohesion = affinity.cohesion(category.pages)
        if cohesion.exceeds(TAG_LIFT if category.is_tag else LIFT):
            strength[category] = cohesion.strength
            for url in category.pages:
                filed_under[url].append(category)
    waiting = [Level(root)]
    while waiting and filed_under:
        group, above, covered = level = waiting.pop()
        topics = _shared_out(_cover(_candidates(level, filed_under), strength), affinity)
        covered |= {c for c, topic in topics.items() if topic.size >= COVERED * len(c.pages)}
        _add_topics(group, [*topics.values()])
        if len(above) + 1 < MAX_DEPTH:
            waiting += [Level(c, (*above, folded(c.heading)), covered) for c in group.children]


def _candidates(level: Level, filed_under: Mapping[str, Sequence[Category]]) -> Members:
    """The categories that could divide a group, with their pages in it."""
    members: dict[Category, set[str]] = defaultdict(set)
    for url in level.group.pages:
        for category in filed_under.get(url, ()):
            members[category].add(url)
    fitting = {c: pages for c, pages in members.items() if _divides(c, len(pages), level)}

    def lies_in_another(category: Category, pages: Set[str]) -> bool:
        shared = Counter(other for url in pages for other in filed_under[url] if other in fitting)
        return any(
            count >= NEARLY_ALL * len(pages) and len(fitting[other]) > len(pages)
            for other, count in shared.items()
            if category.is_tag or not other.is_tag
        )

    return {c: pages for c, pages in fitting.items() if not lies_in_another(c, pages)}


def _divides(category: Category, count: int, level: Level) -> bool:
    """Whether a category with so many pages in a group may make a topic of them."""
    group, above, covered = level
    largest = (NEARLY_ALL if above else GIANT_SHARE) * group.size
    if count > largest or category in covered or folded(category.name) in above:
        return False
    is_within = count >= len(category.pages) / 2
    if is_within and not category.is_tag:
        return count >= MIN_PAGES
    # What fits in one list is divided only by such subcategories.
    if above and len(group.pages) <= MAX_OWN_PAGES:
        return False
    # A tag that lies mostly elsewhere says little here.
    least = max(MIN_ACROSS, MIN_ACROSS_SHARE * len(group.pages))
    return count >= least and (is_within or not category.is_tag)


def _cover(members: Members, strength: Mapping[Category, float]) -> Members:
    """Each time the category that is worth most in pages still free, and after those the tags.

    One that has only a remainder left comes late, keeps that, and lays no claim to its other pages.
    """

    def rank(category: Category, free: Set[str]) -> tuple[bool, bool, float]:
        is_remainder = len(free) < MIN_FREE * len(members[category])
        return category.is_tag, is_remainder, -round(len(free) * strength[category], 6)

    waiting = [(rank(c, pages), c.name, c.url or "", c) for c, pages in members.items()]
    heapq.heapify(waiting)
    taken: set[str] = set()
    chosen = {}
    while waiting:
        former, name, url, category = heapq.heappop(waiting)
        free = members[category] - taken
        _, is_remainder, _ = present = rank(category, free)
        least = MIN_ACROSS if category.is_tag or is_remainder else MIN_PAGES
        if len(free) < least or (category.is_tag and is_remainder):
            continue
        if present > former:
            heapq.heappush(waiting, (present, name, url, category))
        else:
            taken |= free
            chosen[category] = free if is_remainder else members[category]
    return chosen


def _shared_out(members: Members, affinity: Affinity) -> dict[Category, Group]:
    """A group for each category. A page that is in several goes to the one that it is most like."""
    groups = {c: Group(heading=c.name, url=c.url, origin="category") for c in members}
    choices = defaultdict(list)
    for category, pages in members.items():
        for url in pages:
            choices[url].append(category)
    pull = {c: affinity.pull(p) for c, p in members.items() if any(choices[u][1:] for u in p)}
    for url, options in sorted(choices.items()):
        best = max(options, key=lambda c: (not c.is_tag, pull.get(c, {}).get(url, 0)))
        groups[best].pages.append(url)
    return groups


def _add_topics(group: Group, topics: Sequence[Group]) -> None:
    """A category that is a section already gives that its other pages."""
    sections = {key: c for c in group.children for key in (c.url, folded(c.heading)) if key}
    taken = {url for topic in topics for url in topic.pages}
    group.pages = [url for url in group.pages if url not in taken]
    for topic in topics:
        if section := sections.get(topic.url or "") or sections.get(folded(topic.heading)):
            section.pages += topic.pages
        else:
            group.children.append(topic)

"""Filing each page under one of its categories, and those under each other."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.categories import Category
from hiersum.topics.limits import MAX_DEPTH, MAX_OWN_PAGES, MIN_PAGES, NEARLY_ALL

LIFT = 1.2
TAG_LIFT = 2.0
TAG_WEIGHT = 0.3
MIN_LEFT = 0.25
MIN_SHARE = 0.02
MIN_TAGGED = 0.4
GIANT = 0.75


def file_pages(root: Group, categories: Sequence[Category], affinity: Affinity) -> None:
    """Give the pages that stand loose in each group to topics of their categories."""
    filed_under = defaultdict(list)
    for category in categories:
        inside, chance = affinity.cohesion(category.pages)
        lift = TAG_LIFT if category.is_tag else LIFT
        if inside >= min(lift * chance, chance + 0.1 * (1 - chance)):
            for url in category.pages:
                filed_under[url].append(category)
    waiting = [(root, 0)]
    while waiting:
        group, depth = waiting.pop()
        if group.origin != "document" and depth < MAX_DEPTH:
            largest = (NEARLY_ALL if depth else GIANT) * group.size
            topics = list(chosen(candidates(group.pages, filed_under, largest), group))
            taken = {url for topic in topics for url in topic.pages}
            group.pages = [url for url in group.pages if url not in taken]
            group.children += topics
            waiting += [(child, depth + 1) for child in group.children]


def candidates(
    urls: Sequence[str], filed_under: Mapping[str, Sequence[Category]], largest: float
) -> dict[Category, set[str]]:
    members = defaultdict(set)
    for url in urls:
        for category in filed_under.get(url, ()):
            members[category].add(url)
    return {c: pages for c, pages in members.items() if MIN_PAGES <= len(pages) <= largest}


def chosen(members: Mapping[Category, Set[str]], group: Group) -> Iterator[Group]:
    def merit(category: Category, pages: Set[str]) -> float:
        share = len(pages) / len(category.pages)
        return len(pages) * share**POWER * (TAG_WEIGHT if category.is_tag else 1)

    waiting = [(-merit(c, pages), c.name, n, c) for n, (c, pages) in enumerate(members.items())]
    heapq.heapify(waiting)
    taken: set[str] = set()
    is_short = len(group.pages) <= MAX_OWN_PAGES
    while waiting:
        former, name, number, category = heapq.heappop(waiting)
        left = members[category] - taken
        least = max(MIN_PAGES, MIN_LEFT * len(members[category]))
        if category.is_tag:
            least = max(least, 5, MIN_SHARE * len(group.pages))
        if len(left) < least or (category.is_tag and is_short and group.origin):
            continue
        if -merit(category, left) > former:
            heapq.heappush(waiting, (-merit(category, left), name, number, category))
        else:
            taken |= left
            yield Group(sorted(left), heading=name, url=category.url, origin="category")


POWER = 0.0

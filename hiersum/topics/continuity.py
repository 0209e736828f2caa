"""Carrying a tree on to the next run, so that topics change only when their pages call for it."""

from collections.abc import Iterator, Mapping, Set

from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.chapters import is_chapter
from hiersum.topics.corpus import Corpus
from hiersum.topics.headings import heading_of
from hiersum.topics.limits import GIANT_SHARE, MIN_PAGES
from hiersum.topics.skeleton import skeleton

MAX_CHURN, MIN_CHURN = 0.25, 6
"""A topic is divided anew once this share of its pages, and at least so many, have come or gone.
Lower, and pages move every week; higher, and the tree falls behind its site."""
BURST = 0.75
"""One part with this share of a topic's churn answers for it alone. Lower, and a topic that changes
all over is never divided anew; higher, and one busy part unsettles its siblings."""


def recall_heads(root: Group, corpus: Corpus) -> None:
    """A stored tree names the page that heads each topic. The rest follows from that page."""
    for group in root.walk():
        if not group.url or group.url not in corpus.graph.number:
            group.url = None
            continue
        head = corpus.page(group.url)
        if group.url in group.pages:
            group.pages.remove(group.url)
            group.anchors = [group.url]
        if is_chapter(head):
            group.heading = head.breadcrumbs[0].label
            for part in group.walk():
                part.origin = "document"
        else:
            group.heading = heading_of(head, corpus.graph)
            group.origin = "category" if head.kind == "listing" else "section"


def turnover(before: Mapping[str, Set[str]], root: Group, ignored: Set[str]) -> dict[str, int]:
    """For each topic, the pages that came or went. A burst in one part is that part's affair."""
    changed = {
        g: len((before.get(g.id, set()) ^ set(g.urls)) - ignored) for g in root.walk() if g.id
    }
    counts = {}
    for group, count in changed.items():
        if count:
            largest = GIANT_SHARE * group.size
            burst = max((changed.get(c, 0) for c in group.children if c.size <= largest), default=0)
            is_burst = burst >= max(MIN_PAGES, BURST * count)
            counts[group.id] = max(count - burst, 0) if is_burst else count
    return counts


def unsettled(group: Group, churn: Mapping[str, int], untouched: Set[Group]) -> Iterator[Group]:
    if group in untouched:
        return
    count = churn.get(group.id, 0)
    if count >= max(MIN_CHURN, MAX_CHURN * (group.size - count / 2)):
        yield group
    else:
        for child in group.children:
            yield from unsettled(child, churn, untouched)


def start_over(group: Group, corpus: Corpus, affinity: Affinity | None, is_root: bool) -> None:
    """Forget how a topic was divided. Without an affinity, only its own pages are compared."""
    free = set(group.urls)
    part = corpus.part(free)
    given = skeleton(part, affinity or part.affinity) if free else Group()
    for itself in [child for child in given.children if child.url and child.url == group.url]:
        given.absorb(itself)
    if is_root:
        group.url, group.anchors = given.url, given.anchors
    group.pages = [url for url in given.own if url not in group.anchors]
    given = given.restricted(free.difference(group.anchors))
    group.children = [child for child in given.children if child.size]
    group.settled = False

"""The pages that an update compares new ones with, in place of the whole site."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence, Set
from math import log

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.topics.corpus import Corpus

CANDIDATES = 30
"""The old pages that each new one is compared with. Fewer may miss its closest; more cost time."""
CLUES, HOLDERS = 60, 200
"""The rarest clues that are tried, and the pages for each. Fewer miss some; more cost time."""
BACKGROUND = 100
"""Pages from all over a site or topic, which show what is common in it. More cost time."""


def context_of(new: Set[str], corpus: Corpus) -> Corpus:
    """The new pages, those that share their rarest clues or head them, and a sample of the rest."""
    wanted = {url: set(_clues(corpus.page(url), everything=True)) for url in sorted(new)}
    holders: dict[Hashable, list[str]] = {clue: [] for own in wanted.values() for clue in own}
    for page in corpus.pages:
        for clue in _clues(page):
            if clue in holders and page.url not in new:
                holders[clue].append(page.url)
    found = {*new, *_spread([page.url for page in corpus.pages], BACKGROUND)}
    for url, own in wanted.items():
        scores: Counter[str] = Counter()
        shared = sorted(
            (c for c in own if holders[c]),
            key=lambda c: (isinstance(c, str), len(holders[c]), repr(c)),
        )
        for clue in shared[:CLUES]:
            # Whole numbers, whose sum is the same in any order.
            rarity = round(10 * log((1 + len(corpus.pages)) / (1 + len(holders[clue]))))
            weight = rarity * (1 if isinstance(clue, str) else CANDIDATES)
            scores.update(dict.fromkeys(_spread(holders[clue], HOLDERS), weight))
        found.update(heapq.nlargest(CANDIDATES, sorted(scores), key=scores.__getitem__))
        found.update(crumb.url for crumb in corpus.page(url).breadcrumbs)
    return corpus.part(found & corpus.urls)


def _clues(page: Content, everything: bool = False) -> Iterator[Hashable]:
    """Its main terms, or all of them, and the places that its authors gave it."""
    yield from page.terms.split() if everything else page.top_terms
    yield from page.title_terms.split()
    yield from page.metadata.categories
    yield from page.breadcrumbs[-1:]
    yield (page.url.rstrip("/").rpartition("/")[0],)


def sample_of(group: Group, corpus: Corpus) -> Corpus:
    """A group's own pages, and some of each child's."""
    below = (url for child in group.children for url in _spread(sorted(child.urls), BACKGROUND))
    return corpus.part([*group.own, *below])


def _spread(urls: Sequence[str], most: int) -> Sequence[str]:
    return urls[:: -(-len(urls) // most) or 1]

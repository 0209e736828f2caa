"""The order of a topic's pages and children: its authors' where they gave one."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from math import inf

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.chapters import is_chapter
from hiersum.topics.corpus import Corpus
from hiersum.topics.limits import FEW_LOOSE

MOST = 2 / 3
"""The share of a list that an order must cover. Lower, and a few "see also" links set it; higher,
and one page that the contents miss spoils it."""
NUMBER = re.compile(r"(?:\w+\.? )?(?:[A-Z]\.)?(\d{1,3}(?:\.\d+)*)[.:)]?\s")
"""As in "43.2. Structure", "F.7. citext" and "Chapter 5: Data"."""

Places = Mapping[str, int]
NOWHERE: Places = {}


def by_default(group: Group, affinity: Affinity | None) -> None:
    """The largest children first, and the most central pages if they were compared.

    Where most children are the authors' topics, the few pages left over come last.
    """
    if affinity and len(group.pages) > 1:
        scores = affinity.centrality(group.urls)
        group.pages.sort(key=lambda url: (-scores[url], len(url), url))
    is_filed = sum(bool(child.origin) for child in group.children) > len(group.children) / 2
    last = {c for c in group.children if is_filed and not c.origin and c.size < FEW_LOOSE}
    group.children.sort(key=lambda child: (child in last, -child.size, min(child.urls)))


def by_authors(
    group: Group,
    corpus: Corpus,
    untouched: Set[Group] = frozenset(),
    contents: Sequence[Places] = (),
    menu: Places = NOWHERE,
) -> None:
    """Sort this group and those below it. What has no place keeps its order, last.

    `contents` are the tables of contents above it, the nearest first, and `menu` the nearest links.
    """
    if group in untouched:
        return
    if group.url in corpus.graph.number:
        head = corpus.page(group.url)
        menu = _places(head.links)
        if head.kind != "listing":
            contents = [menu if is_chapter(head) else _places(head.listed), *contents]
    pages = [corpus.page(url) for url in group.pages]
    is_dated = _covers(_newest_first(pages), group.pages)
    # Only a topic's own table of contents overrules dates: the home page lists posts at will.
    own = contents[:1] if group.url in group.anchors and group.url != corpus.graph.home else []
    orders = *own, _numbered(pages), _newest_first(pages), *contents, menu
    if order := next((order for order in orders if _covers(order, group.pages)), None):
        group.pages.sort(key=lambda url: order.get(url, inf))
    _sort_children(group, corpus, () if is_dated else contents, menu)
    for child in group.children:
        by_authors(child, corpus, untouched, contents, menu)


def _sort_children(group: Group, corpus: Corpus, contents: Sequence[Places], menu: Places) -> None:
    heads = {
        child: child.urls if group.origin == "document" else [g.url for g in child.walk() if g.url]
        for child in group.children
    }
    for order in (*contents, menu):
        found = {c: min(p) for c in heads if (p := [order[u] for u in heads[c] if u in order])}
        names = [child.heading.casefold() for child in sorted(found, key=found.__getitem__)]
        # A list of categories from A to Z is a program's order, and hides the large ones.
        is_alphabet = names == sorted(names) and any(c.origin == "category" for c in found)
        if len(found) >= max(2, MOST * len(heads)) and not is_alphabet:
            group.children.sort(key=lambda child: found.get(child, inf))
            return


def _places(urls: Iterable[str]) -> Places:
    return {url: place for place, url in enumerate(dict.fromkeys(urls))}


def _covers(order: Places, urls: Sequence[str]) -> bool:
    return sum(url in order for url in urls) >= max(2, MOST * len(urls))


def _numbered(pages: Sequence[Content]) -> Places:
    matches = ((NUMBER.match(page.title), page.url) for page in pages)
    numbers = {tuple(map(int, match[1].split("."))): url for match, url in matches if match}
    return _places(numbers[number] for number in sorted(numbers))


def _newest_first(pages: Sequence[Content]) -> Places:
    dates = {page.url: page.metadata.published for page in pages if page.metadata.published}
    # One date on all pages is that of the site's last build.
    is_varied = len({date[:10] for date in dates.values()}) > 1
    return _places(sorted(dates, key=dates.__getitem__, reverse=True)) if is_varied else {}

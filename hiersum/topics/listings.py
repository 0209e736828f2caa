"""The lists that a site keeps of its pages, and which of them are by subject."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.topics.headings import is_archive_url, link_texts
from hiersum.urls import series

BY_AUTHOR = re.compile(r"[/?&](?:authors?|auteurs?|autor(?:es)?|users?|u|profiles?)[/=]")
UNBROKEN = 0.9
"""A list with this share of all the posts of its span of time is by date. Lower, and so is a series
that ran for a month; higher, and one post that an archive misses hides it."""


class Listing(NamedTuple):
    key: str
    first: Content
    members: set[str]


def listings(graph: LinkGraph, placed: Set[str]) -> Iterator[Listing]:
    """The lists, each with all its further pages, but for site maps and those by author or date."""
    authors = {series(url) for url in {url for page in graph.pages for url in page.traits.authors}}
    published = {p.url: p.metadata.published[:10] for p in graph.pages if p.metadata.published}
    dates = sorted(date for url, date in published.items() if url in placed)
    for key, pages in _paginated(graph).items():
        listed = {url for page in pages for url in page.listed if url in placed}
        members = {url for url in listed if graph.page(url).kind == "content"}
        is_archive = is_archive_url(key) or _is_span(
            [published.get(url, "") for url in members], dates
        )
        if not (is_archive or key in authors or BY_AUTHOR.search(key) or key == series(graph.home)):
            yield Listing(key, pages[0], members)


def _paginated(graph: LinkGraph) -> dict[str, list[Content]]:
    """The pages of each list, from its first. With an introduction, that one is a hub."""
    found: dict[str, list[Content]] = defaultdict(list)
    lists = (page for page in graph.pages if page.kind in ("listing", "hub"))
    for page in sorted(lists, key=lambda page: len(page.url)):
        key = series(page.url)
        above, _, last = key.rpartition("/")
        # A bare number may be a category's, unless it continues the list above.
        if last.isdigit() and (earlier := found.get(above)):
            sources = earlier[0].url, earlier[-1].url
            is_numbered = last in link_texts(page.url, sources, graph)
            key = above if is_numbered or page.title.startswith(earlier[0].title) else key
        found[key].append(page)
    return {key: pages for key, pages in found.items() if pages[1:] or pages[0].kind == "listing"}


def _is_span(own: Sequence[str], dates: Sequence[str]) -> bool:
    """Whether these are all of the sorted `dates` from one day to another, and not most of them."""
    if not (own and all(own)):
        return False
    between = bisect_right(dates, max(own)) - bisect_left(dates, min(own))
    return UNBROKEN * between <= len(own) and between <= len(dates) / 2

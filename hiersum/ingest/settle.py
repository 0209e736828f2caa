"""Once all is fetched: which pages a crawl holds, and under which of their names.

Nothing here depends on the order in which the pages came.
"""

from collections import Counter
from collections.abc import Iterator

from hiersum.copies import exact_copies
from hiersum.model.frontier import Preparse, Resource
from hiersum.model.reasons import Reason
from hiersum.options import Settings
from hiersum.store.frontier import Frontier
from hiersum.store.known import key
from hiersum.urls import is_web, matches, origin


def settle(frontier: Frontier, settings: Settings) -> None:
    frontier.keep_last_good(_past_limits(frontier, settings))
    for page in _canonical_aliases(frontier):
        frontier.update(page)
    for page in _copies(frontier, settings):
        frontier.update(page)
    frontier.keep_last_good(_surplus(frontier, settings))
    frontier.commit()


def _past_limits(frontier: Frontier, settings: Settings) -> Iterator[Resource]:
    for page in list(frontier.pages.values()):
        if page.state == "queued":
            too_deep = settings.max_depth is not None and page.depth > settings.max_depth
            yield page.skipped(Reason.MAX_DEPTH if too_deep else Reason.MAX_PAGES)


def _canonical_aliases(frontier: Frontier) -> Iterator[Resource]:
    """Pages whose canonical link is credible. Many sites name their home page on every page."""
    for url in sorted(url for url, page in frontier.pages.items() if page.target):
        page = frontier.pages[url]
        named = frontier.pages.get(page.target or "")
        if not (
            page.is_indexed and named and named.is_indexed and named is not page and is_web(url)
        ):
            continue
        if origin(named.url) == origin(url) and not named.scope and named.url != origin(url):
            assert page.version and named.version
            if _are_alike(frontier.preparse(page.version), frontier.preparse(named.version)):
                yield page.skipped(Reason.CANONICAL, named.url)


def _are_alike(one: Preparse, other: Preparse) -> bool:
    """Whether most of the shorter page is in the other: true of a print view, not of a page 2."""
    shared = sum(length for passage, length in one.passages.items() if passage in other.passages)
    return 2 * shared > min(sum(one.passages.values()), sum(other.passages.values()))


def _copies(frontier: Frontier, settings: Settings) -> Iterator[Resource]:
    """Of pages with the same text, all but the one indexed before, or with the plainest URL."""

    def precedence(page: Resource) -> tuple[bool, bool, bool, int, str]:
        url, is_omitted = page.url, matches(page.url, settings.omit)
        return is_omitted, not frontier.was_indexed(url), not page.scope, len(url), url

    texts = Counter(page.text_hash for page in frontier.pages.values() if page.is_indexed)
    alike = [
        page for page in frontier.pages.values() if page.is_indexed and texts[page.text_hash] > 1
    ]
    frontier.known.load(page.url for page in alike)
    alike.sort(key=precedence)
    for url, original in exact_copies((page.url, page.text_hash) for page in alike).items():
        yield frontier.pages[url].skipped(Reason.COPY, original)


def _surplus(frontier: Frontier, settings: Settings) -> list[Resource]:
    """Sources that are read apart, such as hosts on a cluster, can pass the limit together."""
    if settings.max_pages is None:
        return []
    fresh = (page for page in frontier.pages.values() if page.fresh or page.is_unasked)
    in_line = sorted(fresh, key=lambda page: (page.depth, key(page.url)))
    return [page.skipped(Reason.MAX_PAGES) for page in in_line[settings.max_pages :]]

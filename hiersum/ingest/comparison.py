"""A crawl beside the last whole one, site by site."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, origin

LEFT_OUT = (Reason.NOT_ASKED, Reason.MAX_PAGES, Reason.MAX_DEPTH, Reason.EXCLUDED, Reason.DOCUMENT)


@dataclass
class Comparison:
    """What became of the pages that one origin, or one folder, held."""

    is_indexed: int = 0
    asked: int = 0
    lists: int = 0
    """Of those asked, how many list pages that a quick run did not ask for."""
    changed: list[Resource] = field(default_factory=list)
    """The former rows of those that were asked for, and did not give the same text."""
    was_crawled: bool = False
    """Whether it had a start URL, and so is no list of URLs or archive."""


def compare(frontier: Frontier, sources: Sequence[str]) -> dict[str, Comparison]:
    sites: dict[str, Comparison] = defaultdict(Comparison)
    site_of = site_finder(sources)
    lists = {page.referrer for page in frontier.pages.values() if page.is_unasked}
    for old in frontier.known.scan():
        if old.scope:
            sites[origin(old.scope)].was_crawled = True
        if not old.is_indexed:
            continue
        site, new = sites[site_of(old.url)], frontier.pages.get(old.url)
        site.is_indexed += 1
        if new and new.reason in LEFT_OUT and (new.is_indexed or not new.target):
            continue
        site.asked += 1
        site.lists += old.url in lists
        if not (new and new.fresh and new.text_hash == old.text_hash):
            site.changed.append(old)
    return dict(sorted(sites.items()))


def site_finder(sources: Sequence[str]) -> Callable[[str], str]:
    """From a page's URL to its origin, or to the folder that it was found in."""
    folders = [Path(source).as_uri() + "/" for source in sources if not is_web(source)]
    return lambda url: origin(url) if is_web(url) else next(filter(url.startswith, folders), url)

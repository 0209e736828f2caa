"""A crawl beside the last whole one, site by site."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.aliases import ends_of
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, origin

LEFT_OUT = (Reason.NOT_ASKED, Reason.MAX_PAGES, Reason.MAX_DEPTH, Reason.EXCLUDED, Reason.DOCUMENT)


class Change(NamedTuple):
    old: Resource
    end: Resource
    """What its URL gives now, after any redirects."""

    @property
    def is_read(self) -> bool:
        end = self.end
        return bool(end.version) and end.state != "kept" and end.reason != Reason.REDIRECT


@dataclass
class Site:
    """What became of the pages that one origin, or one folder, had."""

    pages: int = 0
    asked: int = 0
    lists: int = 0
    """Of those asked, how many list pages that a quick run did not ask for."""
    changes: list[Change] = field(default_factory=list)
    """Those that did not give the same text."""
    unreached: list[Resource] = field(default_factory=list)
    was_crawled: bool = False
    """Whether it had a start URL, and so is no list of URLs or archive."""
    displaced: dict[str, str] = field(default_factory=dict)
    """For each page that gave way to a notice, believed or not, that notice."""


class Comparison:
    def __init__(self, frontier: Frontier, sources: Sequence[str]) -> None:
        self.folders = [Path(source).as_uri() + "/" for source in sources if not is_web(source)]
        self.sites: dict[str, Site] = defaultdict(Site)
        pages, ends = frontier.pages, ends_of(frontier.pages)
        lists = {page.referrer for page in pages.values() if page.is_unasked}
        for old in frontier.known.scan():
            if old.scope:
                self.sites[origin(old.scope)].was_crawled = True
            if not old.is_indexed:
                continue
            site, new = self.sites[self.site_of(old.url)], pages.get(old.url)
            site.pages += 1
            if new and new.reason in LEFT_OUT and (new.is_indexed or not new.target):
                continue
            site.asked += 1
            site.lists += old.url in lists
            if not new:
                site.unreached.append(old)
            elif not (new.fresh and new.text_hash == old.text_hash):
                site.changes.append(Change(old, pages.get(ends.get(old.url, ""), new)))

    def site_of(self, url: str) -> str:
        return origin(url) if is_web(url) else next(filter(url.startswith, self.folders), url)

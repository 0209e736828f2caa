"""The pages that a site lists in its sitemaps and feeds."""

import logging
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from scrapy.crawler import Crawler

from hiersum.model.frontier import Resource
from hiersum.model.reasons import NoPageError, Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import matches, origin, resolve, twins

from .download import NoAnswerError, download, header, request_for
from .middlewares.robots import Robots
from .scope import Scope
from .sitemap_formats import MAX_SITEMAP_BYTES, SitemapEntry, read_sitemap

MAX_SITEMAPS = 1000
"""For each start URL. A newspaper has one for each month; an endless index must end."""
MAX_FEEDS = 5
"""Of those that a start page announces. More are the same posts again, by format or category."""

logger = logging.getLogger(__name__)


class Listed(NamedTuple):
    date: str
    sitemap: str


@dataclass
class Sitemaps:
    """What the sitemaps and feeds of a crawl's sites say of the pages in its scope."""

    crawler: Crawler
    scope: Scope
    max_pages: int
    pages: dict[str, Listed] = field(default_factory=dict)
    folders_read: set[str] = field(default_factory=set)

    def date_of(self, url: str) -> str | None:
        """None for a page that is not listed, and "" for one that is listed with no date."""
        return self.pages[url].date if url in self.pages else None

    async def read(self, starts: Iterable[Resource], frontier: Frontier) -> None:
        feeds: dict[str, list[str]] = defaultdict(list)
        for page in starts:
            if page.scope and page.scope not in self.folders_read:
                feeds[page.scope] += frontier.preparse(page.version).feeds if page.version else ()
        for folder in sorted(feeds):
            self.folders_read.add(folder)
            await self.read_site(folder, self.own_feeds(origin(folder), feeds[folder]))

    def own_feeds(self, site: str, feeds: Iterable[str]) -> list[str]:
        names = site, *twins(site)
        own = (site + url.removeprefix(origin(url)) for url in feeds if url.startswith(names))
        return [url for url in own if not matches(url, self.scope.settings.exclude)][:MAX_FEEDS]

    async def read_site(self, folder: str, feeds: Sequence[str]) -> None:
        async for entry, sitemap in _listed_pages(self.crawler, folder, feeds):
            if len(self.pages) >= self.max_pages:
                logger.warning("Only the first %d listed pages were noted.", self.max_pages)
                return
            if url := self.scope.spelling(entry.url):
                listed = Listed(entry.date, sitemap)
                self.pages[url] = max(listed, self.pages.get(url, listed))


async def _listed_pages(
    crawler: Crawler, folder: str, feeds: Sequence[str]
) -> AsyncIterator[tuple[SitemapEntry, str]]:
    """Each page that these feeds or the sitemaps of this folder's site list, and where."""
    site = origin(folder)
    robots = crawler.get_downloader_middleware(Robots)
    try:
        lines = (await robots.rules(site)).sitemaps if robots else ()
    except NoAnswerError:
        return
    named = list(filter(None, (resolve(site, line) for line in lines)))
    guessed = [*feeds, folder + "sitemap.xml", *([] if named else [site + "sitemap.xml"])]
    waiting = deque(dict.fromkeys(named + guessed))
    seen, optional = set(waiting), set(guessed) - set(named)
    for _ in range(MAX_SITEMAPS):
        if not waiting:
            return
        sitemap = waiting.popleft()
        try:
            entries = await _download_sitemap(crawler, sitemap, site)
        except NoPageError as error:
            if sitemap not in optional:
                logger.warning("The sitemap %s was not read: %s.", sitemap, error)
            continue
        for entry in entries:
            if not entry.is_sitemap:
                yield entry, sitemap
            elif entry.url not in seen:
                seen.add(entry.url)
                waiting.append(entry.url)
    if waiting:
        logger.warning("Only the first %d sitemaps of %s were read.", MAX_SITEMAPS, site)


async def _download_sitemap(crawler: Crawler, url: str, site: str) -> list[SitemapEntry]:
    prepare = partial(request_for, sent_by=site, download_maxsize=MAX_SITEMAP_BYTES)
    response = await download(crawler, url, prepare)
    if response.status != 200:
        raise NoPageError(Reason.HTTP_ERROR, f"HTTP {response.status}")
    return read_sitemap(response.url, response.body, header(response, "Content-Type"))

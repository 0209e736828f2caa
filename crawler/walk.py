"""The order of a crawl: start URLs, links breadth first, sitemaps, then pages known before."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from math import inf

from msgspec.structs import replace
from scrapy.crawler import Crawler

from hiersum.model.frontier import Assignment, Resource, Visit, is_excluded
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web

from .scope import Scope, scope_folder
from .sitemaps import listed_pages
from .traps import Traps
from .visitor import Visitor

DEFAULT_MAX_PAGES = 100_000
BATCH = 200
MAX_REFRESHES = 5


class Walk:
    def __init__(self, crawler: Crawler, frontier: Frontier, assignment: Assignment) -> None:
        self.crawler, self.frontier = crawler, frontier
        self.settings, self.origins = assignment.settings, assignment.origins
        self.scope = Scope(self.settings)
        self.visitor = Visitor(crawler, frontier, self.scope)
        self.traps = Traps()
        self.texts: set[str | None] = set()
        self.learn([page for page in frontier.pages.values() if self.is_ours(page.url)])

    async def visits(self) -> AsyncIterator[Visit]:
        for visit in await self.start():
            yield visit
        if self.origins == ():
            return
        for discover in (self.learn_soft_404s, self.add_listed_pages, self.add_known_pages):
            await discover()
            while batch := self.next_batch():
                for answer in asyncio.as_completed([self.visit(page) for page in batch]):
                    for visit in self.record(await answer):
                        yield visit
                self.learn_ends(batch)
        self.frontier.commit()

    async def start(self) -> list[Visit]:
        """Visit the start URLs, whose answers give the crawl its scope."""
        pages = self.frontier.pages
        urls = [url for url in self.settings.sources if is_web(url)]
        new = [url for url in urls if url not in pages or not pages[url].scope]
        chains = await asyncio.gather(*map(self.land, new))
        scopes = (page.scope for page in (*pages.values(), *(chain[0].page for chain in chains)))
        self.scope.folders = tuple(sorted(set(filter(None, scopes))))
        visits = self.record([visit for chain in chains for visit in chain])
        self.learn([visit.page for visit in visits])
        self.frontier.commit()
        return visits

    async def land(self, url: str) -> list[Visit]:
        visits = await self.visitor.visit(Resource(url))
        for _ in range(MAX_REFRESHES):
            if not (target := visits[-1].skim.redirect):
                break
            visits += await self.visitor.visit(Resource(target, referrer=url))
        end = visits[-1]
        scope = scope_folder(url, end.page.url, end.skim.links)
        if not end.page.fresh and url in self.frontier.known:
            scope = self.frontier.known[url].scope or scope
        return [Visit(replace(v.page, scope=scope), v.skim, v.body) for v in visits]

    async def visit(self, page: Resource) -> list[Visit]:
        held_before = self.frontier.was_held(page.url)
        if page.depth and not held_before and self.traps.is_exhausted(page.url):
            return [Visit(page.skipped(Reason.TRAP))]
        return await self.visitor.visit(page)

    async def learn_soft_404s(self) -> None:
        for page in self.frontier.pages.values():
            if page.scope and page.pattern and self.is_ours(page.scope):
                await self.visitor.learn_soft_404(page.scope, page)

    async def add_listed_pages(self) -> None:
        # A page that no link leads to has no depth, and comes last under a cap on pages.
        if self.settings.max_depth is not None or self.frontier.next_pages(1, self.origins):
            return
        for folder in filter(self.is_ours, self.scope.folders):
            async for url, sitemap in listed_pages(self.crawler, folder):
                self.add(Resource(url, 1, sitemap))

    async def add_known_pages(self) -> None:
        """A page is gone only once its server says so, even if no link leads to it any more."""
        for page in self.frontier.known.values():
            if page.held and self.is_ours(page.url):
                self.add(Resource(page.url, max(1, page.depth), streak=page.streak))

    def next_batch(self) -> list[Resource]:
        room = (self.settings.max_pages or DEFAULT_MAX_PAGES) - len(self.texts)
        batch = self.frontier.next_pages(max(0, min(BATCH, room)), self.origins)
        deepest = inf if self.settings.max_depth is None else self.settings.max_depth
        return [page for page in batch if page.depth <= deepest]

    def record(self, visits: Iterable[Visit]) -> list[Visit]:
        """Hand the frontier these visits, together with the URLs that they reveal."""
        news = []
        for visit in visits:
            page, earlier = visit.page, self.frontier.pages.get(visit.page.url)
            if earlier and earlier.version and not page.scope:
                continue  # A redirect led to a page that has been read.
            if page.held and is_excluded(page.url, self.settings):
                visit = Visit(page.skipped(Reason.EXCLUDED), visit.skim, visit.body)
            if page.url in self.scope and "nofollow" not in visit.skim.robots:
                self.add_links(visit)
            elif visit.skim.redirect and not page.depth:
                self.frontier.add(Resource(visit.skim.redirect, referrer=page.url))
            news.append(visit)
        self.frontier.record(*news)
        return news

    def add_links(self, visit: Visit) -> None:
        page, streak = visit.page, self.traps.streak_after(visit.page)
        for url in filter(None, (*visit.skim.links, visit.skim.canonical)):
            if self.frontier.is_new(url):
                self.add(Resource(url, page.depth + 1, page.url, streak), found_on=page)

    def add(self, page: Resource, found_on: Resource | None = None) -> None:
        if not (url := self.scope.spelling(page.url)):
            return
        page = replace(page, url=url)
        trapped = found_on and self.traps.is_trap(url, found_on)
        skip_reason = self.scope.skip_reason(url) or (Reason.TRAP if trapped else None)
        self.frontier.add(page.skipped(skip_reason) if skip_reason else page)

    def learn_ends(self, batch: Sequence[Resource]) -> None:
        """Learn from the pages of a batch, or from those that they redirect to."""
        pages = self.frontier.pages
        done = (pages[page.url] for page in batch)
        ends = {page.url if page.version else page.target for page in done}
        self.learn([pages[url] for url in ends if url in pages])

    def learn(self, pages: Sequence[Resource]) -> None:
        self.traps.learn(pages)
        self.texts.update(page.text_hash for page in pages if page.fresh)

    def is_ours(self, url: str) -> bool:
        return self.origins is None or url.startswith(self.origins)

"""The order of a crawl: start URLs, links breadth first, listed pages, known pages, then files."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from math import inf

from msgspec.structs import replace
from scrapy.crawler import Crawler

from hiersum.model.frontier import Assignment, Resource, Visit, is_excluded
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, origin

from .answers import Answers
from .figures import Figures
from .files import check_files
from .quick import quick_plan
from .scope import Scope, names_document, scope_folder
from .sitemaps import Sitemaps
from .traps import Traps
from .visitor import Visitor

DEFAULT_MAX_PAGES = 100_000
"""Ends a crawl that no rule for traps has ended. One machine can build a tree of this many."""
BATCH = 200
"""Pages under way at a time. More, and traps are seen later; fewer, and slow answers stall all."""
MAX_REFRESHES = 5
"""A start URL is followed through this many. Real ones take one or two, and a loop must end."""


class Walk:
    def __init__(self, crawler: Crawler, frontier: Frontier, assignment: Assignment) -> None:
        self.frontier, self.assignment, self.settings = frontier, assignment, assignment.settings
        self.max_pages = self.settings.max_pages or DEFAULT_MAX_PAGES
        self.is_ours = assignment.covers
        self.scope = Scope(self.settings, is_signed_in=assignment.is_signed_in)
        self.visitor = Visitor(crawler, frontier, self.scope)
        self.answers = Answers(self.visitor, frontier, self.scope)
        self.sitemaps = Sitemaps(crawler, self.scope, 2 * max(self.max_pages, DEFAULT_MAX_PAGES))
        self.scope.listed = self.sitemaps.pages
        self.traps, self.figures = Traps(), Figures(self.visitor)
        self.texts: set[str | None] = set()
        self.learn([page for page in frontier.pages.values() if self.is_ours(page.url)])

    async def visits(self) -> AsyncIterator[Visit]:
        for visit in await self.start():
            yield visit
        if self.assignment.origins == ():
            return
        for discover in (self.prepare, self.add_listed_pages, self.add_known_pages):
            await discover()
            while batch := self.next_batch():
                # All at once, as a commit for every few would be most of a quick run's cost.
                not_due = [page for page in batch if self.answers.can_recall(page)]
                asked = [self.visit(page) for page in batch if not self.answers.can_recall(page)]
                self.record([self.recall(page) for page in not_due])
                for answer in asyncio.as_completed(asked):
                    for visit in self.record(await answer):
                        yield visit
                self.learn_ends(batch)
        await check_files(self.visitor, self.assignment, self.answers.plan.not_due, len(self.texts))
        self.frontier.commit()

    async def start(self) -> list[Visit]:
        """Visit the start URLs, whose answers give the crawl its scope."""
        pages = self.frontier.pages
        urls = [url for url in self.settings.sources if is_web(url)]
        new = [url for url in urls if url not in pages or not pages[url].scope]
        chains = await asyncio.gather(*map(self.land, new))
        starts = (*pages.values(), *(chain[0].page for chain in chains))
        self.scope.set_folders(page.scope for page in starts if page.scope)
        visits = self.record([visit for chain in chains for visit in chain])
        self.learn([visit.page for visit in visits])
        self.frontier.commit()
        return visits

    async def land(self, url: str) -> list[Visit]:
        visits = await self.answers.ask(Resource(url))
        for _ in range(MAX_REFRESHES):
            if not (target := visits[-1].preparse.redirect):
                break
            visits += await self.answers.ask(Resource(target, referrer=url))
        end = visits[-1]
        scope = scope_folder(url, end.page.url, end.preparse.links)
        if not end.page.fresh and url in self.frontier.known:
            scope = self.frontier.known[url].scope or scope
        return [Visit(replace(v.page, scope=scope), v.preparse, v.body) for v in visits]

    async def prepare(self) -> None:
        """Learn how the site answers for missing pages, and what it says has changed."""
        starts = self.starts()
        for page in starts:
            if page.scope and page.pattern:
                await self.visitor.learn_soft_404(page.scope, page)
        # A date must be noted before its page is read. A limited crawl may never need them.
        if self.assignment.turn or not (self.settings.max_pages or self.is_shallow):
            await self.sitemaps.read(starts, self.frontier)
        if self.assignment.turn:
            known = (page for page in self.frontier.known.scan() if self.is_ours(page.url))
            self.answers.plan = quick_plan(known, self.sitemaps.date_of, self.assignment.turn)

    async def add_listed_pages(self) -> None:
        # A page that no link leads to has no depth, and comes last under a cap on pages.
        if self.is_shallow or self.frontier.next_pages(1, self.assignment.origins):
            return
        await self.sitemaps.read(self.starts(), self.frontier)
        for url, listed in self.sitemaps.pages.items():
            self.add(Resource(url, 1, listed.sitemap))

    async def add_known_pages(self) -> None:
        """A page is gone only once its server says so, even if no link leads to it any more."""
        for known in self.frontier.known.scan():
            now = self.frontier.pages.get(known.url, known)
            if known.is_indexed and self.is_ours(known.url) and now.reason != Reason.ACTION:
                page = Resource(known.url, max(1, known.depth), streak=known.streak)
                # If it stood under its host's other name, the redirect to it may have failed.
                tried = self.frontier.pages.get(self.scope.spelling(page.url) or "")
                (self.enqueue if tried and tried.state == "failed" else self.add)(page)

    def next_batch(self) -> list[Resource]:
        room = max(0, self.max_pages - len(self.texts))
        batch = self.frontier.next_pages(min(BATCH, room), self.assignment.origins)
        deepest = inf if self.settings.max_depth is None else self.settings.max_depth
        return [page for page in batch if page.depth <= deepest]

    async def visit(self, page: Resource) -> list[Visit]:
        was_indexed = self.frontier.was_indexed(page.url)
        if page.depth and not was_indexed and self.traps.is_exhausted(page.url):
            return [Visit(page.skipped(Reason.TRAP))]
        visits = await self.answers.ask(page)
        if visits[-1].page.pattern in self.traps.patterns:
            visits[-1] = await self.figures.told_apart(visits[-1])
        links = filter(None, map(self.scope.spelling, visits[-1].preparse.links))
        self.answers.plan.heed(visits[-1].page.url, links)
        return visits

    def recall(self, page: Resource) -> Visit:
        visit = self.answers.recall(page)
        if visit.page.reason == Reason.REDIRECT and visit.page.target and not visit.page.version:
            self.enqueue(replace(page, url=visit.page.target))
        return visit

    def record(self, visits: Iterable[Visit]) -> list[Visit]:
        """Hand the frontier these visits, together with the URLs that they reveal."""
        news = []
        for visit in visits:
            page, earlier = visit.page, self.frontier.pages.get(visit.page.url)
            if earlier and earlier.version and not (page.scope or earlier.is_unasked):
                continue  # A redirect led to a page that has been read.
            if page.is_indexed and is_excluded(page.url, self.settings):
                page = page.skipped(Reason.EXCLUDED)
            page = replace(page, lastmod=self.sitemaps.date_of(page.url))
            visit = Visit(page, visit.preparse, visit.body)
            may_follow = "nofollow" not in self.answers.heeded(visit.preparse).robots
            if may_follow and page.url in self.scope and page.reason != Reason.SOFT_404:
                self.add_links(visit)
            elif visit.preparse.redirect and not page.depth:
                self.frontier.add(Resource(visit.preparse.redirect, referrer=page.url))
            news.append(visit)
        self.frontier.record(*news)
        return news

    def add_links(self, visit: Visit) -> None:
        page, found, streak = visit.page, visit.preparse, self.traps.streak_after(visit.page)
        named = found.named_actions if self.scope.is_signed_in else ()
        for url in filter(None, (*found.links, found.canonical)):
            if self.frontier.is_new(url) and url not in named:
                self.add(Resource(url, page.depth + 1, page.url, streak), found_on=page)
        for url in filter(None, map(self.scope.spelling, (*found.actions, *named))):
            self.frontier.add(Resource(url, page.depth + 1, page.url).skipped(Reason.ACTION))

    def add(self, page: Resource, found_on: Resource | None = None) -> None:
        if (url := self.scope.spelling(page.url)) and self.frontier.is_new(url):
            is_trap = found_on is not None and self.traps.is_trap(url, found_on)
            self.enqueue(replace(page, url=url), Reason.TRAP if is_trap else None)
        elif not url and found_on and _is_own_document(page.url, found_on):
            self.frontier.add(page.skipped(Reason.OUT_OF_SCOPE))

    def enqueue(self, page: Resource, skip_reason: Reason | None = None) -> None:
        if page.depth:
            skip_reason = self.scope.skip_reason(page.url) or skip_reason
        if skip_reason:
            page = replace(page.skipped(skip_reason), lastmod=self.sitemaps.date_of(page.url))
        self.frontier.add(page)

    def learn_ends(self, batch: Sequence[Resource]) -> None:
        """Learn from the pages of a batch, or from those that they redirect to."""
        pages = self.frontier.pages
        done = (pages[page.url] for page in batch)
        ends = {page.url if page.version else page.target for page in done}
        self.learn([pages[url] for url in ends if url in pages])

    def learn(self, pages: Sequence[Resource]) -> None:
        self.traps.learn(pages)
        self.texts.update(page.text_hash for page in pages if page.fresh or page.is_unasked)

    def starts(self) -> list[Resource]:
        return [p for p in self.frontier.pages.values() if p.scope and self.is_ours(p.scope)]

    @property
    def is_shallow(self) -> bool:
        return self.settings.max_depth is not None


def _is_own_document(url: str, found_on: Resource) -> bool:
    """Sites keep the uploads of all their sections in one folder, and users would miss them."""
    return names_document(url) and origin(url) == origin(found_on.url)

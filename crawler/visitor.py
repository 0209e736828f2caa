"""From a URL to what it holds today."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.model.frontier import GONE, Preparse, Resource, Visit
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats import HTML_TYPES, READABLE_TYPES, linked_types
from hiersum.store.frontier import Frontier
from hiersum.urls import origin

from .browser.renderer import Renderer, Rendering
from .contents import Contents
from .download import DeclinedError, NoAnswerError, download, request_for
from .headers import body_of
from .preparsing import safe_preparse
from .scope import Scope

NO_SUCH_PAGE = "hiersum-asks-for-no-such-page"
ROUTE_PREFIX = re.compile(r"[^#]*#!?/?")


@dataclass
class Visitor:
    crawler: Crawler
    frontier: Frontier
    scope: Scope
    soft_404s: set[tuple[str, str | None]] = field(default_factory=set)
    """Each origin that answers for missing pages, with the pattern of that answer."""
    soft_404_targets: set[str] = field(default_factory=set)
    """The URLs that missing pages redirect to."""

    def __post_init__(self) -> None:
        self.contents = Contents(self.frontier, Renderer(self.crawler, self.scope.settings))

    async def visit(self, page: Resource) -> list[Visit]:
        """What came of this page and, if it redirects, of the page where that ends."""
        hops: list[str] = []
        try:
            response = await download(self.crawler, page.url, partial(self.request, page, hops))
        except DeclinedError as error:
            if error.reason in (Reason.NOT_A_PAGE, Reason.DOCUMENT):
                *redirect, end = _moved(page, hops[-1])
                return [*map(Visit, redirect), Visit(end.skipped(error.reason))]
            return [Visit(page.skipped(error.reason, _other(hops[-1], page), error.detail))]
        except NoAnswerError as error:
            return self.without_answer(page.failed(error.reason, error.detail), hops[-1])
        if response.url != page.url and response.url in self.soft_404_targets:
            return [Visit(replace(page.failed(Reason.SOFT_404), target=response.url))]
        if response.status >= 300 and response.status not in GONE and not self.is_same(response):
            refused = page.failed(Reason.HTTP_ERROR, f"HTTP {response.status}")
            return self.without_answer(replace(refused, status=response.status), response.url)
        *redirect, end = _moved(page, response.url)
        end = replace(end, status=response.status)
        return [*map(Visit, redirect), await self.read(end, response)]

    def request(self, page: Resource, hops: list[str], url: str) -> Request:
        """The request for one more hop on the way to this page."""
        # What the user named may lead anywhere. Our host may insist on its other name.
        if page.depth and (spelt := self.scope.spelling(url)) and spelt not in hops:
            url = spelt
        hops.append(url)
        if page.depth and (skip_reason := self.scope.skip_reason(url)):
            raise DeclinedError(skip_reason)
        return request_for(
            url,
            self.contents.validators(url),
            media_types=self.wanted(page),
            sent_by=page.referrer if page.referrer and not page.depth else page.url,
            is_start=not page.depth,
        )

    def is_same(self, response: Response) -> bool:
        return response.status == 304 and self.frontier.last_version(response.url) is not None

    def without_answer(self, page: Resource, last_hop: str) -> list[Visit]:
        """The last good copy of this failed page stands, also if it was reached by a redirect."""
        known = self.frontier.known.get(page.url, page)
        target = known.target if known.reason == Reason.REDIRECT and not page.depth else None
        *redirect, end = _moved(page, target or page.url)
        end = replace(end, target=_other(last_hop, end))
        return [*map(Visit, redirect), Visit(self.frontier.last_good(end))]

    async def read(self, page: Resource, response: Response) -> Visit:
        if response.status in GONE:
            return Visit(page.failed(Reason.HTTP_ERROR, f"HTTP {response.status}"))
        try:
            visit = await self.contents.read(page, response, self.wanted(page))
        except NoAnswerError as error:
            return Visit(self.frontier.last_good(page.failed(error.reason, error.detail)))
        except NoPageError as error:
            return Visit(page.skipped(error.reason, detail=error.detail))
        if visit.page.version and self.is_soft_404(page, visit.preparse):
            missing = page.failed(Reason.SOFT_404)
            if self.frontier.was_indexed(page.url):  # It is stored, as it may be a sign-in form.
                missing = replace(missing, version=visit.page.version)
                return Visit(missing, visit.preparse, visit.body)
            return Visit(missing)
        return visit

    def is_soft_404(self, page: Resource, found: Preparse) -> bool:
        # A server may answer for missing pages with its front page, which is real.
        real = page.url in self.scope.folders
        return not real and (origin(page.url), found.pattern) in self.soft_404s

    async def learn_soft_404(self, folder: str, start: Resource) -> None:
        """Ask for a page that cannot exist, to know the others that do not."""
        routes = (url for url in self.frontier.pages if "#" in url and url.startswith(folder))
        route = ROUTE_PREFIX.match(next(routes, "")) if start.rendered else None
        for prefix in (folder, route[0]) if route else (folder,):
            with suppress(NoPageError):
                response = await download(self.crawler, prefix + NO_SUCH_PAGE, self.probe)
                pattern = await self.pattern_of(response, start)
                # A start page that is the answer to everything counts once, as any copy does.
                if pattern in (None, start.pattern):
                    continue
                if NO_SUCH_PAGE in response.url:
                    self.soft_404s.add((origin(folder), pattern))
                else:
                    self.soft_404_targets.add(response.url)

    async def pattern_of(self, response: Response, start: Resource) -> str | None:
        if response.status != 200 or not (body := body_of(response, HTML_TYPES)):
            return None
        found = safe_preparse(body)
        if not start.rendered:
            return found.pattern
        rendered = await self.contents.renderer.best_form(response, found, was_rendered=True)
        if isinstance(rendered, Rendering):  # A router that moves on may show a real page.
            return None if rendered.moved_to else rendered.preparse.pattern
        return rendered.pattern

    def probe(self, url: str) -> Request:
        skip_reason = self.scope.skip_reason(url)
        if skip_reason and not (url.endswith(NO_SUCH_PAGE) and url in self.scope):
            raise DeclinedError(skip_reason)
        return request_for(url, media_types=HTML_TYPES)

    def wanted(self, page: Resource) -> tuple[str, ...]:
        """What the user named is read in any format that we have a reader for."""
        return linked_types(self.scope.settings.documents) if page.depth else READABLE_TYPES


def _moved(page: Resource, url: str) -> list[Resource]:
    if url == page.url:
        return [page]
    return [page.skipped(Reason.REDIRECT, url), replace(page, url=url)]


def _other(url: str, page: Resource) -> str | None:
    return None if url == page.url else url

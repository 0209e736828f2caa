"""From a URL to what it holds today."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.model.crawl import Body
from hiersum.model.frontier import GONE, Resource, Skim, Visit
from hiersum.model.reasons import NoPageError, Reason
from hiersum.store.frontier import Frontier
from hiersum.text.readers import HTML_TYPES, READABLE_TYPES, linked_types, skim
from hiersum.urls import origin

from .download import DeclinedError, NoAnswerError, download, request_for
from .headers import body_of, with_headers, with_validators
from .scope import Scope

NO_SUCH_PAGE = "hiersum-asks-for-no-such-page"


@dataclass
class Visitor:
    crawler: Crawler
    frontier: Frontier
    scope: Scope
    soft_404s: set[tuple[str, str | None]] = field(default_factory=set)
    """Each origin that answers for missing pages, with the pattern of that answer."""
    soft_404_targets: set[str] = field(default_factory=set)
    """The URLs that missing pages redirect to."""

    async def visit(self, page: Resource) -> list[Visit]:
        """What came of this page and, if it redirects, of the page where that ends."""

        hops: list[str] = []
        try:
            response = await download(self.crawler, page.url, partial(self.request, page, hops))
        except DeclinedError as error:
            if error.reason in (Reason.NOT_A_PAGE, Reason.DOCUMENT):
                *redirect, end = moved(page, hops[-1])
                return [*map(Visit, redirect), Visit(end.skipped(error.reason))]
            return [Visit(page.skipped(error.reason, other(hops[-1], page), error.detail))]
        except NoAnswerError as error:
            return self.without_answer(page.failed(error.reason, error.detail), hops[-1])
        if response.url != page.url and response.url in self.soft_404_targets:
            return [Visit(page.failed(Reason.SOFT_404))]
        if response.status >= 300 and response.status not in GONE and not self.is_same(response):
            refused = page.failed(Reason.HTTP_ERROR, f"HTTP {response.status}")
            return self.without_answer(replace(refused, status=response.status), response.url)
        *redirect, end = moved(page, response.url)
        end = replace(end, status=response.status)
        try:
            return [*map(Visit, redirect), self.read(end, response)]
        except NoPageError as error:
            return [*map(Visit, redirect), Visit(end.skipped(error.reason, detail=error.detail))]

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
            self.validators(url),
            media_types=self.wanted(page),
            sent_by=page.referrer if page.referrer and not page.depth else page.url,
            is_start=not page.depth,
        )

    def validators(self, url: str) -> dict[str, str]:
        known = self.frontier.known.get(url, Resource(url))
        if known.reason == Reason.NOINDEX:
            return {}  # A 304 would not tell us that a header has been lifted.
        headers = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        return {name: value for name, value in headers.items() if value and known.version}

    def is_same(self, response: Response) -> bool:
        return response.status == 304 and self.frontier.last_version(response.url) is not None

    def without_answer(self, page: Resource, last_hop: str) -> list[Visit]:
        """The last good copy of this failed page stands, also if it was reached by a redirect."""
        known = self.frontier.known.get(page.url, page)
        target = known.target if known.reason == Reason.REDIRECT and not page.depth else None
        *redirect, end = moved(page, target or page.url)
        end = replace(end, target=other(last_hop, end))
        return [*map(Visit, redirect), Visit(self.frontier.last_good(end))]

    def read(self, page: Resource, response: Response) -> Visit:
        if response.status in GONE:
            return Visit(page.failed(Reason.HTTP_ERROR, f"HTTP {response.status}"))
        known = self.frontier.known.get(page.url, page)
        if response.status == 304:
            body, page = None, replace(page, etag=known.etag, last_modified=known.last_modified)
        elif body := body_of(response, self.wanted(page)):
            page = with_validators(page, response)
        else:
            return Visit(page.skipped(Reason.NOT_A_PAGE))
        if body and body.version != known.version:
            version, found = body.version, safe_skim(body)
        else:
            assert known.version
            body, version, found = None, known.version, self.frontier.skim(known.version)
        if self.is_soft_404(page, found):
            return Visit(page.failed(Reason.SOFT_404))
        found = with_headers(found, response)
        return Visit(page.read(version, found, changed=body is not None), found, body)

    def is_soft_404(self, page: Resource, found: Skim) -> bool:
        # A server may answer for missing pages with its front page, which is real.
        real = page.url in self.scope.folders
        return not real and (origin(page.url), found.pattern) in self.soft_404s

    async def learn_soft_404(self, folder: str, start: Resource) -> None:
        """Ask for a page that cannot exist, to know the others that do not."""
        with suppress(NoPageError):
            response = await download(self.crawler, folder + NO_SUCH_PAGE, self.probe)
            body = body_of(response, HTML_TYPES) if response.status == 200 else None
            # Where the start page is the answer to everything, it is held once, as any copy is.
            if body and (pattern := safe_skim(body).pattern) != start.pattern:
                if NO_SUCH_PAGE in response.url:
                    self.soft_404s.add((origin(folder), pattern))
                else:
                    self.soft_404_targets.add(response.url)

    def probe(self, url: str) -> Request:
        skip_reason = self.scope.skip_reason(url)
        if skip_reason and not (url.endswith(NO_SUCH_PAGE) and url in self.scope):
            raise DeclinedError(skip_reason)
        return request_for(url, media_types=HTML_TYPES)

    def wanted(self, page: Resource) -> tuple[str, ...]:
        """What the user named is read in any format that we have a reader for."""
        return linked_types(self.scope.settings.documents) if page.depth else READABLE_TYPES


def moved(page: Resource, url: str) -> list[Resource]:
    if url == page.url:
        return [page]
    return [page.skipped(Reason.REDIRECT, url), replace(page, url=url)]


def other(url: str, page: Resource) -> str | None:
    return None if url == page.url else url


def safe_skim(body: Body) -> Skim:
    try:
        return skim(body)
    except NoPageError:
        raise
    except Exception as error:  # Whatever one page does to a reader, the crawl goes on.
        raise NoPageError(Reason.UNREADABLE) from error

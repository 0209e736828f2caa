"""From a URL to what it holds today."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.model.crawl import Body
from hiersum.model.frontier import GONE, Resource, Skim, Visit, new_body
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.text.readers import HTML_TYPES, READABLE_TYPES, linked_types, media_type, skim, type_of
from hiersum.text.readers.html_skim import directives
from hiersum.urls import origin, resolve

from .download import DeclinedError, NoAnswerError, download, header, request_for
from .scope import Scope

NO_SUCH_PAGE = "hiersum-asks-for-no-such-page"
CANONICAL_HEADER = re.compile(r'<([^>]*)>[^,]*;\s*rel="?canonical\b', re.IGNORECASE)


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

        def prepare(url: str) -> Request:
            if page.depth:  # What the user named may lead anywhere.
                url = self.scope.spelling(url) or url
                if skip_reason := self.scope.skip_reason(url):
                    raise DeclinedError(skip_reason)
            sender = page.referrer if page.referrer and not page.depth else page.url
            return request_for(
                url, self.validators(url), media_types=self.wanted(page), sent_by=sender
            )

        try:
            response = await download(self.crawler, page.url, prepare)
        except DeclinedError as error:
            return [Visit(page.skipped(error.reason, detail=error.detail))]
        except NoAnswerError as error:
            return self.without_answer(page, error.reason, error.detail)
        if response.url != page.url and response.url in self.soft_404_targets:
            return [Visit(page.failed(Reason.SOFT_404))]
        if response.status >= 300 and response.status not in GONE and not self.is_same(response):
            refused = replace(page, status=response.status)
            return self.without_answer(refused, Reason.HTTP_ERROR, f"HTTP {response.status}")
        *redirect, end = moved(page, response.url)
        return [*map(Visit, redirect), self.read(replace(end, status=response.status), response)]

    def validators(self, url: str) -> dict[str, str]:
        known = self.frontier.known.get(url, Resource(url))
        headers = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        return {name: value for name, value in headers.items() if value and known.version}

    def is_same(self, response: Response) -> bool:
        return response.status == 304 and self.frontier.last_version(response.url) is not None

    def without_answer(self, page: Resource, reason: Reason, detail: str | None) -> list[Visit]:
        """The last good copy stands, also if it was reached by a redirect."""
        known = self.frontier.known.get(page.url, page)
        target = known.target if known.reason == Reason.REDIRECT and not page.depth else None
        *redirect, end = moved(page, target or page.url)
        return [*map(Visit, redirect), Visit(self.frontier.last_good(end.failed(reason, detail)))]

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
            version, found = body.version, skim(body)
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
        with suppress(NoAnswerError):
            response = await download(self.crawler, folder + NO_SUCH_PAGE, self.probe)
            body = body_of(response, HTML_TYPES) if response.status == 200 else None
            # Where the start page is the answer to everything, it is held once, as any copy is.
            if body and (pattern := skim(body).pattern) != start.pattern:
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


def body_of(response: Response, media_types: tuple[str, ...]) -> Body | None:
    content_type = header(response, "Content-Type")
    if not content_type and b"<" in response.body[:64]:
        content_type = "text/html"
    content_type = type_of(response.url, content_type)
    if media_type(content_type) not in media_types:
        return None
    asked = ",".join(sorted(robots_header(response)))
    return new_body(response.url, response.body, content_type, asked)


def with_validators(page: Resource, response: Response) -> Resource:
    modified = header(response, "Last-Modified")
    if modified == header(response, "Date"):
        modified = ""  # Another edit within this second would go unnoticed.
    return replace(page, etag=header(response, "ETag") or None, last_modified=modified or None)


def with_headers(found: Skim, response: Response) -> Skim:
    """Headers can say what a page's tags can."""
    links = b",".join(response.headers.getlist("Link")).decode("latin-1")
    if canonical := CANONICAL_HEADER.search(links):
        found = replace(found, canonical=found.canonical or resolve(response.url, canonical[1]))
    return replace(found, robots=found.robots | robots_header(response))


def robots_header(response: Response) -> frozenset[str]:
    return directives(value.decode("latin-1") for value in response.headers.getlist("X-Robots-Tag"))

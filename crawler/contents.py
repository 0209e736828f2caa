"""From a server's answer to the page that it holds: as served, as rendered, or as known before."""

from dataclasses import dataclass

from msgspec.structs import replace
from scrapy.http import Response

from hiersum.model.frontier import Preparse, Resource, Visit
from hiersum.model.reasons import Reason
from hiersum.read.formats import HTML_TYPES, READABLE_TYPES, media_type, reader_for
from hiersum.store.frontier import Frontier
from hiersum.urls import without_route

from .browser.renderer import INCOMPLETE, Renderer, Rendering
from .download import NoAnswerError
from .headers import body_of, with_headers, with_validators
from .preparsing import safe_preparse


@dataclass
class Contents:
    frontier: Frontier
    renderer: Renderer

    def validators(self, url: str) -> dict[str, str]:
        known = self.frontier.known.get(url, Resource(url))
        # A 304 would not tell us that a header's noindex has been lifted.
        if not known.version or known.reason == Reason.NOINDEX or self.renderer.needs_body(known):
            return {}
        headers = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        return {name: value for name, value in headers.items() if value}

    async def read(self, page: Resource, response: Response, wanted: tuple[str, ...]) -> Visit:
        known = self.frontier.known.get(page.url, page)
        if response.status == 304:
            page = replace(page, etag=known.etag, last_modified=known.last_modified)
            return self.unchanged(replace(page, rendered=known.rendered), known, response)
        if not (body := body_of(response, wanted)):
            return Visit(page.skipped(_unwanted(response)))
        page, is_html = with_validators(page, response), media_type(body.content_type) in HTML_TYPES
        if body.version == known.version and not (is_html and self.renderer.needs_body(known)):
            return self.unchanged(page, known, response)

        found = with_headers(safe_preparse(body), response)
        rendered = (
            await self.renderer.best_form(response, found, known.rendered) if is_html else found
        )
        if isinstance(rendered, Rendering):
            self.check_whole(rendered, known)
            page, body = replace(page, rendered=True), rendered.body
            found = with_headers(rendered.preparse, response)
            if (
                rendered.moved_to and page.depth
            ):  # No redirect, as the server may not know that URL.
                found = replace(found, canonical=rendered.moved_to)
        elif (shell := without_route(page.url)) != page.url:  # The fragment named no other page.
            return Visit(
                page.skipped(Reason.REDIRECT, shell), Preparse(links=(shell,), redirect=shell)
            )
        else:
            found = rendered
        changed = body.version != known.version
        return Visit(page.read(body.version, found, changed), found, body if changed else None)

    def unchanged(self, page: Resource, known: Resource, response: Response) -> Visit:
        assert known.version
        stored = replace(self.frontier.preparse(known.version), shell=known.shell)
        found = with_headers(stored, response)
        return Visit(page.read(known.version, found, changed=False), found)

    def check_whole(self, rendering: Rendering, known: Resource) -> None:
        last = known.version if known.is_indexed and rendering.flags else None
        if last and rendering.is_damaged(self.frontier.preparse(last)):
            raise NoAnswerError(Reason.NOT_RENDERED, INCOMPLETE)


def _unwanted(response: Response) -> Reason:
    body = body_of(response, READABLE_TYPES)
    is_document = body and reader_for(body.content_type).is_document
    return Reason.DOCUMENT if is_document else Reason.NOT_A_PAGE

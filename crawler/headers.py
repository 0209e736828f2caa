"""What an answer's headers say of its page: they can say all that its tags can."""

import re

from msgspec.structs import replace
from scrapy.http import Response

from hiersum.model.crawl import Body
from hiersum.model.frontier import Preparse, Resource, new_body
from hiersum.read.formats import media_type, type_of
from hiersum.read.formats.html_preparse import MAX_REDIRECT_SECONDS, REFRESH, directives
from hiersum.urls import resolve

from .download import escaped_header, header

CANONICAL = re.compile(r'<([^<>]*)>[^,<]*;\s*rel="?canonical\b', re.IGNORECASE)


def body_of(response: Response, media_types: tuple[str, ...]) -> Body | None:
    content_type = header(response, "Content-Type")
    may_be_html = b"<" in response.body[:64] or not response.body or "Refresh" in response.headers
    if not content_type and may_be_html:
        content_type = "text/html"
    disposition = header(response, "Content-Disposition")
    content_type = type_of(response.url, content_type, response.body, disposition)
    if media_type(content_type) not in media_types:
        return None
    return new_body(response.url, response.body, content_type, instructions(response))


def with_validators(page: Resource, response: Response) -> Resource:
    if instructions(response):  # A 304 would not tell us that they are lifted.
        return replace(page, etag=None, last_modified=None)
    modified = header(response, "Last-Modified")
    if modified == header(response, "Date"):
        modified = ""  # Another edit within this second would go unnoticed.
    return replace(page, etag=header(response, "ETag") or None, last_modified=modified or None)


def with_headers(found: Preparse, response: Response) -> Preparse:
    links = b",".join(response.headers.getlist("Link")).decode("latin-1")
    if canonical := CANONICAL.search(links):
        found = replace(found, canonical=found.canonical or resolve(response.url, canonical[1]))
    refresh = REFRESH.match(escaped_header(response, "Refresh"))
    if refresh and (target := resolve(response.url, refresh[2])) and target != response.url:
        redirect = target if int(refresh[1]) <= MAX_REDIRECT_SECONDS else found.redirect
        found = replace(
            found, redirect=redirect, links=tuple(dict.fromkeys((*found.links, target)))
        )
    return replace(found, robots=found.robots | _robots_header(response))


def instructions(response: Response) -> str:
    """The headers that change how a page is read, and so belong to its version."""
    refresh = escaped_header(response, "Refresh")
    return ",".join(sorted(_robots_header(response))) + (refresh if REFRESH.match(refresh) else "")


def _robots_header(response: Response) -> frozenset[str]:
    return directives(value.decode("latin-1") for value in response.headers.getlist("X-Robots-Tag"))

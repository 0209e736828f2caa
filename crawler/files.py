"""Whether the files that pages link to are there, found out without downloading them."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from scrapy import Request
from scrapy.http import Response

from hiersum.model.frontier import GONE, Assignment, Resource, Visit
from hiersum.model.reasons import Reason
from hiersum.read.formats import HTML_TYPES, media_type
from hiersum.store.database import batches
from hiersum.store.known import key
from hiersum.urls import origin

from .download import DeclinedError, NoAnswerError, download, header, request_for
from .visitor import Visitor

MIN_CHECKS = 200
"""A crawl checks as many files as it has pages, or this many. Without a limit, a gallery's
pictures would take most of its time; with a lower one, a small site would need several runs."""
OFF_LIMITS = (Reason.OFF_SITE, Reason.EXCLUDED, Reason.ACTION)
NO_BODY = ("none",)
"""No answer has this type, so we hang up on every one after its headers."""


async def check_files(
    visitor: Visitor, assignment: Assignment, not_due: Container[str], pages: int
) -> None:
    """New files come first, and the others in a new order each run. The rest stand as they were."""
    frontier, waiting = visitor.frontier, []
    unchecked = [page for page in frontier.pages.values() if page.is_unchecked_file]
    for batch in batches(file for file in unchecked if assignment.covers(file.url)):
        frontier.known.load(file.url for file in batch)
        waiting += [(file, _as_before(file, frontier.known.get(file.url))) for file in batch]
    waiting.sort(key=lambda pair: (pair[0] != pair[1], key(f"{assignment.run} {pair[0].url}")))
    most = min(max(MIN_CHECKS, pages), assignment.settings.max_pages or len(waiting))
    due = [file for file, before in waiting if file == before or file.url not in not_due][:most]
    for batch in batches(due):
        frontier.record(*map(Visit, await asyncio.gather(*(_checked(visitor, f) for f in batch))))
    for _, before in waiting:
        if frontier.pages[before.url].is_unchecked_file:
            frontier.update(before)


def _as_before(file: Resource, known: Resource | None) -> Resource:
    if known and (known.status in GONE or known.reason == Reason.SOFT_404):
        return replace(known, depth=file.depth, referrer=file.referrer)
    return replace(file, status=known.status) if known and known.reason == file.reason else file


async def _checked(visitor: Visitor, file: Resource) -> Resource:
    """The file with its status, failed if it is missing, or as it was if we cannot tell."""
    with suppress(NoAnswerError):
        # Some servers refuse HEAD, and some deny to it a file that they would send.
        for method in ("HEAD", "GET"):
            response = await download(visitor.crawler, file.url, partial(_request, visitor, method))
            if response.status < 300:
                break
        if response.status in GONE:
            missing = file.failed(Reason.HTTP_ERROR, f"HTTP {response.status}")
            return replace(missing, status=response.status)
        if _is_soft_404(visitor, response):
            return file.failed(Reason.SOFT_404)
        if response.status < 300:
            return replace(file, status=response.status)
    return file


def _request(visitor: Visitor, method: str, url: str) -> Request:
    if (reason := visitor.scope.skip_reason(url)) in OFF_LIMITS:
        raise DeclinedError(reason)
    return request_for(url, media_types=NO_BODY if method == "GET" else None).replace(method=method)


def _is_soft_404(visitor: Visitor, response: Response) -> bool:
    """Where every missing page is answered with a page, so is a missing file."""
    is_page = response.status < 300 and media_type(header(response, "Content-Type")) in HTML_TYPES
    answers_all = any(site == origin(response.url) for site, _ in visitor.soft_404s)
    return response.url in visitor.soft_404_targets or (is_page and answers_all)

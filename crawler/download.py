"""Asking for a URL, and saying in a few words why there was no answer."""

import ssl
import string
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from OpenSSL import SSL
from scrapy import Request, exceptions
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.urls import origin, resolve, without_route

MAX_REDIRECTS = 20
"""As in browsers, so no chain that works for people is cut. Higher only lengthens loops."""
REDIRECTS = (301, 302, 303, 307, 308)
FAULTS = {
    exceptions.CannotResolveHostError: "unknown host",
    exceptions.DownloadConnectionRefusedError: "connection refused",
    exceptions.DownloadTimeoutError: "timed out",
    exceptions.ResponseDataLossError: "answer cut short",
}


class NoAnswerError(NoPageError):
    """A URL could not be had this time."""


class DeclinedError(NoAnswerError):
    """A URL is not for us to have."""


async def download(crawler: Crawler, url: str, prepare: Callable[[str], Request]) -> Response:
    """Follow redirects to their end. `prepare` makes the request for each hop, or declines it."""
    first, spelling = url, None
    passed: set[str] = set()
    withheld: dict[str, dict[str, str]] = {}
    for _ in range(MAX_REDIRECTS + 1):
        request = prepare(url)
        request.meta.setdefault("sent_by", first)
        url = request.url
        request.meta.update(is_return=url in passed, withheld=withheld)
        passed.add(url)
        asked = spelling or without_route(url)
        response = await answer(crawler, request if asked == url else request.replace(url=asked))
        if response.status not in REDIRECTS or not (given := escaped_header(response, "Location")):
            return response if asked == url else response.replace(url=url)
        if not (target := resolve(url, given)):
            raise DeclinedError(Reason.OFF_SITE)
        if "#" not in given:  # A route outlives a redirect, as in a browser.
            target += url.removeprefix(without_route(url))
        # A server may insist on what our spelling leaves out, such as a visitor id.
        parts = urlsplit(urljoin(url, given))._replace(scheme="", netloc="", fragment="")
        spelling = origin(url)[:-1] + parts.geturl() if target == url and parts.path else None
        url = target
    raise NoAnswerError(Reason.REDIRECT_LOOP)


async def answer(crawler: Crawler, request: Request) -> Response:
    try:
        return await crawler.engine.download_async(request)
    except NoAnswerError:
        raise
    except Exception as error:  # Twisted, OpenSSL and each decompressor have their own.
        failure = explained(error)
        if failure.reason == Reason.TOO_LARGE and (limit := request.meta.get("download_maxsize")):
            failure.detail = f"larger than {limit >> 20} MiB"
        raise failure from error


def escaped_header(response: Response, name: str) -> str:
    """A header that holds a URL. Raw bytes are escaped as they are, whatever their encoding."""
    return quote(response.headers.get(name) or b"", safe=string.punctuation + " ")


def request_for(url: str, headers: dict[str, str] | None = None, **meta: Any) -> Request:
    # Our URLs are spelt already, and must come back as they are.
    return Request(url, headers=headers, meta={"verbatim_url": True, **meta})


def explained(error: Exception) -> NoAnswerError:
    # With our middlewares, Scrapy cancels or ignores a download only for its size.
    if isinstance(error, exceptions.DownloadCancelledError | exceptions.IgnoreRequest):
        return NoAnswerError(Reason.TOO_LARGE)
    causes = [failure.value for failure in getattr(error.__cause__ or error, "reasons", ())]
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return NoAnswerError(Reason.UNTRUSTED)
    if any(type(cause) is SSL.Error for cause in causes):  # Its subclasses are the network's.
        return NoAnswerError(Reason.NO_TLS)
    return NoAnswerError(Reason.NO_ANSWER, FAULTS.get(type(error), "broken answer"))


def header(response: Response, name: str) -> str:
    return plain((response.headers.get(name) or b"").decode("latin-1"))

"""Asking for a URL, and saying in a few words why there was no answer."""

from collections.abc import Callable
from typing import Any

from scrapy import Request, exceptions
from scrapy.crawler import Crawler
from scrapy.http import Response
from w3lib.url import safe_url_string

from hiersum.model.frontier import Reason
from hiersum.plain import plain
from hiersum.urls import resolve

MAX_REDIRECTS = 20
REDIRECTS = (301, 302, 303, 307, 308)
FAULTS = {
    exceptions.CannotResolveHostError: "unknown host",
    exceptions.DownloadConnectionRefusedError: "connection refused",
    exceptions.DownloadTimeoutError: "timed out",
    exceptions.ResponseDataLossError: "answer cut short",
}
BAD_CERTIFICATE = "certificate not trusted"


class NoAnswerError(Exception):
    """A URL could not be had this time. The message is the reason."""


class DeclinedError(NoAnswerError):
    """A URL is not for us to have."""


async def download(crawler: Crawler, url: str, prepare: Callable[[str], Request]) -> Response:
    """Follow redirects to their end. `prepare` makes the request for each hop, or declines it."""
    first = url
    for _ in range(MAX_REDIRECTS + 1):
        request = prepare(url)
        request.meta.setdefault("sent_by", first)
        try:
            response = await crawler.engine.download_async(request)
        except NoAnswerError:
            raise
        except Exception as error:  # Twisted, OpenSSL and each decompressor have their own.
            raise explained(error) from error
        location = response.headers.get("Location")
        if response.status not in REDIRECTS or not location:
            return response
        url = redirect_target(url, location)
    raise NoAnswerError("redirect loop")


def redirect_target(url: str, location: bytes) -> str:
    try:
        target = resolve(url, safe_url_string(location))
    except ValueError:
        target = None
    if not target:
        raise DeclinedError(Reason.OFF_SITE)
    return target


def request_for(url: str, headers: dict[str, str] | None = None, **meta: Any) -> Request:
    # Our URLs are spelt already, and must come back as they are.
    return Request(url, headers=headers, meta={"verbatim_url": True, **meta})


def explained(error: Exception) -> NoAnswerError:
    # With our middlewares, Scrapy cancels or ignores a download only for its size.
    if isinstance(error, exceptions.DownloadCancelledError | exceptions.IgnoreRequest):
        return NoAnswerError(Reason.TOO_LARGE)
    if "certificate verify failed" in str(error) or "VerificationError" in str(error):
        return NoAnswerError(BAD_CERTIFICATE)
    return NoAnswerError(FAULTS.get(type(error), "broken answer"))


def header(response: Response, name: str) -> str:
    return plain((response.headers.get(name) or b"").decode("latin-1"))

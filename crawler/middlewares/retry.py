"""Trying again, after a pause, what may have failed by chance."""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response

from hiersum.model.frontier import PASSING_FAULTS
from hiersum.model.reasons import Reason

from .. import clock
from ..download import NoAnswerError, explained, header
from . import Middleware

RETRIES = 2
"""Fewer lose pages to a server's restart; each one more doubles the wait for a broken page."""
PATIENT_RETRIES = 4
"""For a server that only asks us to wait, and for robots.txt, on which all else depends."""
MAX_RETRY_AFTER = 300
"""Seconds. Lower fails pages under common rate limits; higher lets one answer stall a crawl."""


class Retry(Middleware):
    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if response.status not in PASSING_FAULTS:
            return response
        asked = retry_after(response)
        if asked > MAX_RETRY_AFTER:
            return response
        patient = asked or response.status == 429 or request.meta.get("is_robots_txt")
        return await _again(request, PATIENT_RETRIES if patient else RETRIES, asked) or response

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        lasting = explained(exception).reason in (Reason.TOO_LARGE, Reason.UNTRUSTED, Reason.NO_TLS)
        if lasting or isinstance(exception, NoAnswerError):
            return None
        return await _again(request, 1 if isinstance(exception, DownloadTimeoutError) else RETRIES)


async def _again(request: Request, most: int, pause: float = 0) -> Request | None:
    retries = request.meta.get("retries", 0)
    if retries >= most or request.meta.get("dont_retry"):
        return None
    await clock.sleep(max(pause, 2**retries))
    return request.replace(meta=request.meta | {"retries": retries + 1})


def retry_after(response: Response) -> float:
    """The seconds that a server in trouble asks us to wait. A date is read by its own clock."""
    value = header(response, "Retry-After") if response.status in PASSING_FAULTS else ""
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    if until := _http_date(value):
        now = _http_date(header(response, "Date")) or datetime.now(UTC)
        return max(0, (until - now).total_seconds())
    return 0


def _http_date(value: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(value)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None

"""When each server may be asked again."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from math import inf

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response

from hiersum.model.reasons import Reason
from hiersum.urls import origin

from .. import clock
from ..download import NoAnswerError
from . import Middleware
from .retry import MAX_RETRY_AFTER, retry_after

MIN_GAP, MAX_GAP = 0.1, 10.0
"""Seconds between requests. Less floods a fast server; more lets one slow page stall a crawl."""
MAX_REFUSALS = 20
"""After this many URLs in a row went unanswered, a server is left in peace.

Lower, and a few broken pages end a crawl; higher, and a server in trouble is pressed for longer.
"""


@dataclass
class Server:
    connections: asyncio.Semaphore
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_asked: float = -inf
    paused_until: float = -inf
    latency: float = 0
    refusals: int = 0


class Pacing(Middleware):
    """It stands next to the downloader, so each request that it lets go comes back to it."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        at_once = crawler.settings.getint("PACING_REQUESTS_AT_ONCE")
        delay = crawler.settings["PACING_DELAY"]
        self.delay = None if delay is None else float(delay)
        self.servers: dict[str, Server] = defaultdict(lambda: Server(asyncio.Semaphore(at_once)))
        self.under_way: dict[Request, Server] = {}

    async def process_request(self, request: Request) -> None:
        server = self.servers[origin(request.url)]
        await server.connections.acquire()
        self.under_way[request] = server
        async with server.turn:
            if server.refusals >= MAX_REFUSALS:
                raise NoAnswerError(Reason.NO_ANSWER, "server stopped answering")
            while (wait := self.ready_at(server, request) - clock.now()) > 0:
                await clock.sleep(wait)
            server.last_asked = clock.now()

    def ready_at(self, server: Server, request: Request) -> float:
        # Unless told otherwise, leave as much time between requests as an answer takes.
        gap = min(max(MIN_GAP, server.latency), MAX_GAP) if self.delay is None else self.delay
        asked: float = request.meta.get("crawl_delay", 0)
        return max(server.last_asked + max(gap, asked), server.paused_until)

    def process_response(self, request: Request, response: Response) -> Response:
        pause = retry_after(response) or float(response.status == 429)
        server = self.under_way[request]
        server.latency = (server.latency + request.meta.get("download_latency", 0)) / 2
        if pause <= MAX_RETRY_AFTER:
            server.paused_until = max(server.paused_until, clock.now() + pause)
        self.release(request, refused=pause > 0)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request in self.under_way:
            self.release(request, refused=not isinstance(exception, DownloadCancelledError))

    def release(self, request: Request, refused: bool) -> None:
        server = self.under_way.pop(request)
        server.connections.release()
        if not refused:
            server.refusals = 0
        elif not request.meta.get("retries"):
            server.refusals += 1

"""robots.txt, as RFC 9309 has it.

Scrapy's own middleware lets requests through while the file loads, and when its server fails.
"""

import asyncio
from functools import partial

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler

from hiersum.model.reasons import Reason
from hiersum.read.formats.html_preparse import AGENT
from hiersum.urls import origin

from ..download import DeclinedError, NoAnswerError, download, request_for
from . import Middleware

MAX_CRAWL_DELAY = 600
"""Seconds. Above it, a thousand pages take over a week, so the crawl says so and gives up."""


class Robots(Middleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.loads: dict[str, asyncio.Task[Protego | NoAnswerError]] = {}

    async def process_request(self, request: Request) -> None:
        # The rules are for pages. The scripts and data of a page that we may read belong to it.
        is_part = request.meta.get("is_page_part")
        if request.meta.get("is_robots_txt") or (is_part and request.meta["is_foreign"]):
            return
        rules = await self.rules(origin(request.url))
        if not is_part and not rules.can_fetch(request.url, AGENT):
            raise DeclinedError(Reason.ROBOTS)
        request.meta["crawl_delay"] = delay = rules.crawl_delay(AGENT) or 0
        if delay > MAX_CRAWL_DELAY:
            raise NoAnswerError(
                Reason.NO_ANSWER, f"robots.txt asks for a Crawl-delay above {MAX_CRAWL_DELAY} s"
            )

    async def rules(self, site: str) -> Protego:
        if site not in self.loads:
            self.loads[site] = asyncio.create_task(self.load(site))
        rules = await self.loads[site]
        if isinstance(rules, NoAnswerError):
            raise NoAnswerError(rules.reason, rules.detail)
        return rules

    async def load(self, site: str) -> Protego | NoAnswerError:
        """The site's rules, or the reason why nothing may be fetched there for now."""
        prepare = partial(request_for, is_robots_txt=True)
        try:
            response = await download(self.crawler, site + "robots.txt", prepare)
        except NoAnswerError as error:
            # If a redirect leads nowhere, there is no file. If the server is away, there may be.
            return error if error.__cause__ else Protego.parse("")
        if response.status >= 500 or response.status == 429:
            return NoAnswerError(
                Reason.NO_ANSWER, f"robots.txt is unavailable (HTTP {response.status})"
            )
        content = response.body if response.status < 300 else b""
        return Protego.parse(content.decode("utf-8-sig", errors="replace"))

"""The download handler for `browser:` requests, which answers with the rendered page."""

import asyncio
import sys
from contextlib import AsyncExitStack
from importlib.util import find_spec
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response

from ..download import NoAnswerError
from .traffic import Traffic

if TYPE_CHECKING:
    from .chromium import Chromium

TABS = 4
"""Pages rendered at once. Fewer leave the cores idle while pages settle; more only cost memory."""
NO_EXTRA = f'install Chromium and the extra: {sys.executable} -m pip install ".[browser]"'
NO_CHROMIUM = (
    "install Chromium from the system's packages, "
    f"or with: {sys.executable} -m playwright install --with-deps chromium"
)


class NoBrowserError(Exception):
    """Its message says what to install."""


class BrowserHandler(BaseDownloadHandler):
    """A request's meta holds the page as it was `served`, and the `network` for all the rest."""

    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.chromium: Chromium | None = None
        self.lack = None if find_spec("playwright") else NO_EXTRA
        self.starting, self.emptying = asyncio.Lock(), asyncio.Lock()
        self.tabs = asyncio.Semaphore(TABS)

    async def download_request(self, request: Request) -> Response:
        page = request.meta["served"], request.meta["network"]
        async with self.tabs:
            chromium = await self.running()
            try:
                return await chromium.render(Traffic(*page))
            except NoAnswerError:
                if chromium.is_running:
                    raise
        # The whole browser went down. Each of its pages gets a new one to itself, which shows
        # whether that page was the cause.
        async with self.emptying, AsyncExitStack() as tabs:
            for _ in range(TABS):
                await tabs.enter_async_context(self.tabs)
            return await (await self.running()).render(Traffic(*page))

    async def running(self) -> "Chromium":
        async with self.starting:
            if not self.lack and not (self.chromium and self.chromium.is_running):
                from .chromium import Chromium

                await self.close()
                self.chromium = await Chromium.start(self.crawler.settings["USER_AGENT"])
                self.lack = None if self.chromium else NO_CHROMIUM
        if not self.chromium:
            raise NoBrowserError(self.lack)
        return self.chromium

    async def close(self) -> None:
        if self.chromium:
            await self.chromium.stop()

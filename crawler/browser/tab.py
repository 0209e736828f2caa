"""A tab that renders one page after another. A new one would cost more than most pages do."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Error, Page
from scrapy.http import Response

from hiersum.model.reasons import Reason
from hiersum.read.formats import MAX_PAGE_BYTES
from hiersum.urls import origin

from ..download import NoAnswerError
from .traffic import LACKS_DATA, PARTIAL, Traffic, fulfilment

STILL_SECONDS = 0.25
"""Shorter reads a page between two steps of its rendering; longer is added to every page."""
MAX_SETTLE_SECONDS = 10.0
"""Then a page is read as it stands. Lower cuts slow pages off; higher slows restless ones."""
MAX_ANSWER_SECONDS = 20.0
"""For each other step. Lower takes a busy machine for a hung page; higher makes those cost more."""
SECONDS_PER_TICK = 0.1
"""How finely that time is counted. Finer wakes the crawler more often; coarser overshoots."""

WATCH = files(__package__).joinpath("watch.js").read_text("utf-8")
SERIALIZE = files(__package__).joinpath("serialize.js").read_text("utf-8")
FORGET = "window.name = ''; try { sessionStorage.clear() } catch {}"
STORAGE = "local_storage,indexeddb,cache_storage,file_systems"


@dataclass
class Tab:
    page: Page
    session: CDPSession
    traffic: Traffic | None = None
    pages_rendered: int = 0
    has_crashed: bool = False

    @classmethod
    async def open(cls, browser: Browser, agent: str) -> Self:
        context = await browser.new_context(
            user_agent=agent, service_workers="block", accept_downloads=False
        )
        await context.add_init_script(WATCH)
        page = await context.new_page()
        tab = cls(page, session := await context.new_cdp_session(page))
        page.on("crash", tab.note_crash)
        page.on("close", tab.note_crash)
        session.on("Fetch.requestPaused", tab.intercept)
        session.on("Network.requestWillBeSent", tab.note_asked)
        session.on("Network.responseReceived", tab.note_seen)
        session.on("Network.loadingFailed", tab.note_seen)
        await session.send("Fetch.enable")
        await session.send("Network.enable", {"maxTotalBufferSize": 1})  # It need keep no body.
        with suppress(Error):  # Even a headless window paints its toolbar, if it has one.
            window = await session.send("Browser.getWindowForTarget")
            bounds = {"windowId": window["windowId"], "bounds": {"windowState": "minimized"}}
            await session.send("Browser.setWindowBounds", bounds)
        return tab

    async def render(self, traffic: Traffic) -> Response:
        self.traffic, self.pages_rendered = traffic, self.pages_rendered + 1
        async with asyncio.timeout(MAX_ANSWER_SECONDS):
            await self.page.goto(traffic.served.url, wait_until="commit", timeout=0)
        if not await self.settle(traffic):
            traffic.flags.update([PARTIAL, LACKS_DATA] if traffic.loads else [PARTIAL])
        flags = sorted(traffic.flags)
        async with asyncio.timeout(MAX_ANSWER_SECONDS):
            markup = await self.evaluate(f"{FORGET}; {SERIALIZE}; serialize({MAX_PAGE_BYTES})")
        if markup is None:
            raise NoAnswerError(Reason.TOO_LARGE)
        return Response(
            self.page.url,
            headers={"Location": traffic.leads_to} if traffic.leads_to else None,
            body=str(markup).encode(errors="replace"),
            flags=flags,
        )

    async def settle(self, traffic: Traffic) -> bool:
        """Whether the page comes to rest in time. What we keep it waiting does not count."""
        resting, left = asyncio.create_task(self.rest(traffic)), MAX_SETTLE_SECONDS
        while left > 0 and not (resting.done() or self.has_crashed):
            await asyncio.wait([resting], timeout=SECONDS_PER_TICK)
            left -= 0 if traffic.is_held_up else SECONDS_PER_TICK
        return not resting.cancel()

    async def rest(self, traffic: Traffic) -> None:
        while True:
            await traffic.idle()
            try:
                await self.evaluate(f"hiersum.stillness({STILL_SECONDS * 1000})")
                is_idle = traffic.is_idle_for(STILL_SECONDS)
                if is_idle and not await self.evaluate("hiersum.awaitTimers()"):
                    return
            except Error:  # It is loading itself again.
                await asyncio.sleep(SECONDS_PER_TICK)

    async def clear(self, url: str) -> None:
        """Leave this page and forget it, so that no page depends on those before it."""
        self.traffic = None
        await self.page.goto("about:blank", wait_until="commit", timeout=0)
        await self.page.context.clear_cookies()
        stored = {"origin": origin(url).removesuffix("/"), "storageTypes": STORAGE}
        await self.session.send("Storage.clearDataForOrigin", stored)

    async def close(self) -> None:
        self.traffic = None
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(self.page.context.close(), MAX_ANSWER_SECONDS)

    async def evaluate(self, statements: str) -> Any:
        if self.has_crashed:
            raise Error("The page crashed.")
        call = {"expression": f"{{{statements}}}", "awaitPromise": True, "returnByValue": True}
        outcome = await self.session.send("Runtime.evaluate", call)
        if "exceptionDetails" in outcome:
            raise Error(outcome["exceptionDetails"]["text"])
        return outcome["result"].get("value")

    async def intercept(self, event: dict[str, Any]) -> None:
        name = {"requestId": event["requestId"]}
        # Playwright would raise a listener's error in its next call, for whichever page that is.
        with suppress(Exception):
            if self.traffic and (response := await self.traffic.answer(event)):
                await self.session.send("Fetch.fulfillRequest", name | fulfilment(response))
                return
        with suppress(Error):  # The page may be gone by now.
            await self.session.send("Fetch.failRequest", name | {"errorReason": "Failed"})

    def note_asked(self, event: dict[str, Any]) -> None:
        if self.traffic:
            self.traffic.note_asked(event)

    def note_seen(self, event: dict[str, Any]) -> None:
        if self.traffic:
            self.traffic.note_seen(event)

    def note_crash(self, _: Page) -> None:
        self.has_crashed = True

"""A browser that has no network of its own, and its tabs.

It ends when its pipe to Playwright's driver closes, and the driver when its pipe to this process
does. So neither outlives a crawl, however that ends.
"""

import asyncio
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from playwright.async_api import Browser, Error, Playwright, async_playwright
from scrapy.http import Response

from hiersum.model.reasons import Reason

from ..download import NoAnswerError
from .tab import MAX_ANSWER_SECONDS, Tab
from .traffic import Traffic

PROGRAMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MAX_HEAP_MIB = 512
"""For one page's scripts. Lower crashes large applications; higher lets a leak fill the memory."""
PAGES_PER_TAB = 200
"""Then it is replaced. Fewer cost time; more let the memory that it never frees add up."""
DISABLED_FEATURES = (
    # Playwright's own, which this list replaces; a test keeps them in step.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,AimEnabled,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning,OptimizationHints,"
    "AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion,"
    # These draw a window that nobody sees, or start processes for it: half as much CPU time again.
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "SpareRendererForSitePerProcess,RenderDocument,Translate"
)
FLAGS = (
    # No name or address resolves, so whatever we do not answer ourselves goes nowhere: WebSockets,
    # pop-ups, speculative loads and the browser's own calls home. WebRTC would need no resolver.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    f"--js-flags=--max-old-space-size={MAX_HEAP_MIB}",
    f"--disable-features={DISABLED_FEATURES}",
    "--blink-settings=imagesEnabled=false,lazyLoadEnabled=false",
    "--disable-remote-fonts",
    "--disable-gpu",
    # A tab can then keep its process. It never holds a frame of another origin.
    "--disable-site-isolation-trials",
)


@dataclass
class Chromium:
    playwright: Playwright
    browser: Browser
    agent: str
    idle_tabs: list[Tab] = field(default_factory=list)

    @classmethod
    async def start(cls, agent: str) -> Self | None:
        """The system's Chromium or else Playwright's own, if there is one."""
        playwright = await async_playwright().start()
        # The sandbox cannot be had as root, nor in most containers.
        is_root = sys.platform == "linux" and os.geteuid() == 0
        for is_sandboxed in (False,) if is_root else (True, False):
            for program in (*filter(None, map(shutil.which, PROGRAMS)), None):
                with suppress(Error):
                    browser = await playwright.chromium.launch(
                        executable_path=program,
                        args=FLAGS,
                        ignore_default_args=["--disable-popup-blocking"],
                        chromium_sandbox=is_sandboxed,
                        handle_sigint=False,  # What Ctrl-C means is for the command to say.
                    )
                    return cls(playwright, browser, agent)
        await playwright.stop()
        return None

    @property
    def is_running(self) -> bool:
        return self.browser.is_connected()

    async def render(self, traffic: Traffic) -> Response:
        tab = self.idle_tabs.pop() if self.idle_tabs else None
        try:
            tab = tab or await asyncio.wait_for(
                Tab.open(self.browser, self.agent), MAX_ANSWER_SECONDS
            )
            rendered = await tab.render(traffic)
        except (Error, TimeoutError, NoAnswerError) as error:
            if tab:
                await tab.close()
            if isinstance(error, NoAnswerError):
                raise
            cause = "it crashed the browser" if isinstance(error, Error) else "its scripts hang"
            raise NoAnswerError(Reason.NOT_RENDERED, cause) from error
        await self.take_back(tab, traffic.served.url)
        return rendered

    async def take_back(self, tab: Tab, url: str) -> None:
        with suppress(Error, TimeoutError):
            if tab.pages_rendered < PAGES_PER_TAB:
                await asyncio.wait_for(tab.clear(url), MAX_ANSWER_SECONDS)
                self.idle_tabs.append(tab)
                return
        await tab.close()

    async def stop(self) -> None:
        await self.playwright.stop()

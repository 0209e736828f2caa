"""Pages that hang or crash the browser, a browser that dies, and a crawl that does."""

import asyncio
import os
import re
import signal
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest
import warm
from hiersum.crawler.browser.handler import BrowserHandler
from hiersum.crawler.download import NoAnswerError
from scrapy import Request
from scrapy.http import Response
from scripted import data, need_browser, shell, showing
from services import WarmProcess, fork_of
from web import Site

FINE = showing("<p>All is well.</p>")
NO_NETWORK = SimpleNamespace(allows=lambda wish, page: False)


@pytest.fixture(scope="module")
def browser():
    """The handler, in this process. Its pages need no network."""
    need_browser()
    handler = BrowserHandler(SimpleNamespace(settings={"USER_AGENT": "hiersum"}))

    async def draw(code):
        headers = {"Content-Type": "text/html"}
        served = Response("http://orchard.test/", headers=headers, body=shell(code).body)
        request = Request(f"browser:{served.url}", meta={"served": served, "network": NO_NETWORK})
        try:
            return (await handler.download_request(request)).body.decode()
        except NoAnswerError as error:
            return str(error)

    with asyncio.Runner() as runner:
        runner.run(draw(FINE))
        yield SimpleNamespace(handler=handler, draw=draw, run=runner.run)
        runner.run(handler.close())


def test_a_page_sees_nothing_of_the_one_before(browser):
    stores = "localStorage.note", "sessionStorage.note", "window.name", "document.cookie"
    code = f"show(`Found [${{[{', '.join(stores)}].join('')}}]`); {' = '.join(stores)} = 'a=b'"
    assert ["Found []" in browser.run(browser.draw(code)) for _ in range(2)] == [True, True]
    assert len(browser.handler.chromium.idle_tabs) == 1


@pytest.mark.parametrize(
    "code",
    [
        f"{FINE * 2} requestAnimationFrame(() => requestIdleCallback(() => show('At last.')))",
        "const id = setInterval(() => { clearInterval(id); show('At last. '.repeat(5)) }, 700)",
    ],
    ids=["in the next frame", "blank until an interval"],
)
def test_a_page_that_draws_later_is_waited_for(browser, code):
    assert "At last." in browser.run(browser.draw(code))


def test_a_page_that_never_rests_is_read_as_it_stands(browser, monkeypatch):
    monkeypatch.setattr("hiersum.crawler.browser.tab.MAX_SETTLE_SECONDS", 0.5)
    drawn = browser.run(browser.draw("setInterval(() => show('.'), 20)"))
    assert drawn.startswith("<!doctype html>")


def test_a_page_that_hangs_costs_that_page(browser, monkeypatch):
    browser.run(browser.draw(FINE))  # Now a tab is open, and the limits meet only the page.
    with monkeypatch.context() as patch:
        patch.setattr("hiersum.crawler.browser.tab.MAX_SETTLE_SECONDS", 0.2)
        patch.setattr("hiersum.crawler.browser.tab.MAX_ANSWER_SECONDS", 0.3)
        assert browser.run(browser.draw("</script><script>while (true);")) == "its scripts hang"
    assert "All is well." in browser.run(browser.draw(FINE))


def test_a_page_that_fills_the_memory_costs_that_page(browser):
    greedy = "const all = []; while (true) all.push(new Array(4e6).fill(0.5))"
    assert browser.run(browser.draw(greedy)) == "it crashed the browser"
    assert "All is well." in browser.run(browser.draw(FINE))


def test_when_the_browser_dies_its_pages_get_a_new_one(browser):
    async def draw_and_kill(chromium):
        session = await chromium.browser.new_browser_cdp_session()
        processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        tab, drawing = chromium.idle_tabs[-1], asyncio.create_task(browser.draw(FINE))
        while not (tab.traffic and tab.traffic.main_frame):
            await asyncio.sleep(0)
        os.kill(next(each["id"] for each in processes if each["type"] == "browser"), signal.SIGKILL)
        return await drawing

    browser.run(browser.draw(FINE))
    first = browser.handler.chromium
    assert "All is well." in browser.run(draw_and_kill(first))
    assert browser.handler.chromium is not first


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_no_browser_outlives_a_killed_crawl(tmp_path):
    need_browser()
    is_drawing = threading.Event()
    routes = {
        "/": shell('await get("/ready"); while (true);'),
        "/ready": lambda asked: is_drawing.set() or data(""),
    }
    with (
        Site(routes) as site,
        WarmProcess(warm.COMMAND_LINE, "crawl", site.url, "-o", tmp_path) as run,
    ):
        assert is_drawing.wait(200)
        (crawler,) = map(fork_of, run.fork.children())
        family = [crawler, *crawler.children(recursive=True)]
        names = {process.name() for process in family if is_alive(process)}
        run.kill()
    deadline = time.monotonic() + 100
    while (left := list(filter(is_alive, family))) and time.monotonic() < deadline:
        time.sleep(0.1)
    for process in left:
        process.kill()
    assert any("chrom" in name for name in names) and not left


def test_our_disabled_features_include_playwrights():
    """Chromium heeds only the last such list."""
    need_browser()
    from hiersum.crawler.browser.chromium import Chromium

    async def command_line():
        chromium = await Chromium.start("test")
        session = await chromium.browser.new_browser_cdp_session()
        processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        [browser] = (each["id"] for each in processes if each["type"] == "browser")
        words = " ".join(psutil.Process(browser).cmdline())
        await chromium.stop()
        return words

    *_, theirs, ours = re.findall(r"--disable-features=(\S+)", asyncio.run(command_line()))
    assert {*theirs.split(",")} < {*ours.split(",")}

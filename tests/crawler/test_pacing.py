"""Pacing and back-off, on a clock that jumps over every wait. So each time here is exact."""

import asyncio
import selectors
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hiersum.crawler import clock
from hiersum.crawler.download import NoAnswerError
from hiersum.crawler.middlewares.pacing import MAX_REFUSALS, Pacing
from hiersum.crawler.middlewares.retry import Retry
from scrapy import Request
from scrapy.http import Response
from scrapy.settings import Settings

NOON = "Mon, 03 Mar 2025 12:00:00 GMT"


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.now, selector = 0, selectors.SelectSelector()
        selector.select = self.jump
        super().__init__(selector)

    def jump(self, timeout):
        self.now += timeout + 1e-9
        return []

    def time(self):
        return self.now


@pytest.fixture(autouse=True)
def true_seconds(monkeypatch):
    monkeypatch.setattr(clock, "SPEED", 1)


def times(answers, pages=1, delay=0, latency=0, **meta):
    """When a server is asked for these pages. It gives these answers in turn, and then 200."""
    settings = Settings({"PACING_DELAY": delay, "PACING_REQUESTS_AT_ONCE": 1})
    crawler = SimpleNamespace(settings=settings)
    pacing, retry, answers, asked = Pacing(crawler), Retry(crawler), iter(answers), []

    async def fetch(request):
        while isinstance(request, Request):
            try:
                await pacing.process_request(request)
            except NoAnswerError as error:
                return pacing.process_exception(request, error)
            asked.append(round(clock.now(), 3))
            status, headers = next(answers, (200, {}))
            request.meta["download_latency"] = latency
            await asyncio.sleep(0)
            response = Response(request.url, status=status, headers=headers)
            request = await retry.process_response(
                request, pacing.process_response(request, response)
            )
        return None

    async def fetch_all():
        urls = (f"http://orchard.test/{number}" for number in range(pages))
        await asyncio.gather(*(fetch(Request(url, meta=meta)) for url in urls))

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        runner.run(fetch_all())
    return asked


@pytest.mark.parametrize(
    ("options", "gap"),
    [
        ({"delay": 0}, 0),
        ({"delay": 0.25}, 0.25),
        ({"delay": 0, "crawl_delay": 3}, 3),
        ({"delay": 5, "crawl_delay": 3}, 5),
        ({"delay": None}, 0.1),
        ({"delay": None, "latency": 25}, 10),
    ],
)
def test_requests_are_spaced(options, gap):
    gaps = [late - early for early, late in pairwise(times([], pages=4, **options))]
    assert gaps == pytest.approx([gap] * 3)


def test_a_slow_server_is_asked_more_slowly():
    assert times([], pages=4, delay=None, latency=2) == [0, 1, 2.5, 4.25]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ((404, {}), [0]),
        ((502, {}), [0, 1, 3]),
        ((429, {}), [0, 1, 3, 7, 15]),
        ((503, {"Retry-After": "5"}), [0, 5, 10, 15, 23]),
        ((429, {"Retry-After": "86400"}), [0]),
    ],
)
def test_retries_back_off(answer, expected):
    assert times([answer] * 9) == expected


@pytest.mark.parametrize("wait", ["20", NOON.replace(":00 ", ":20 ")])
def test_retry_after_pauses_the_whole_server(wait):
    assert times([(503, {"Retry-After": wait, "Date": NOON})], pages=3) == [0, 20, 20, 20]


def test_a_server_that_keeps_refusing_is_left_in_peace():
    assert len(times([(429, {"Retry-After": "86400"})] * 99, pages=50)) == MAX_REFUSALS

"""The requests of one page in the browser.

They are intercepted through the DevTools protocol. Playwright's own `route` misses the hops of a
redirect, and lets any origin read any answer.
"""

import asyncio
from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from scrapy.http import Response

from hiersum.model.frontier import PASSING_FAULTS
from hiersum.urls import origin, without_route

from .network import CALLS, FILES, BrowserRequest, Load, Network

MAX_REQUESTS = 1000
"""For one page. Lower breaks applications of many modules; higher lets a loop flood the server."""
MAX_RELOADS = 2
"""A page may set a cookie and load itself again. One that does so more often never stops."""
MAX_POLLS = 20
"""More requests for one path are a poll. Lower cuts a paced list short; higher waits for polls."""
PARTIAL = "partial"
"""The flag of a rendered page that did not come to rest, or one of whose requests failed."""
LACKS_DATA = "lacks data"
"""The same, if it was no mere script of another origin, which is mostly an advertisement."""
POSTS = "posts"
"""The flag of a page that was refused a POST of JSON, by which it may have meant to read."""
SPENT_HEADERS = (
    *(b"Content-Encoding", b"Content-Length", b"Transfer-Encoding"),
    *(b"Content-Disposition", b"Refresh"),
)


@dataclass
class Traffic:
    served: Response
    network: Network
    main_frame: str | None = None
    loads: dict[str, Load] = field(default_factory=dict)
    """Those under way, by the browser's id."""
    awaited: set[str] = field(default_factory=set)
    """What the page has asked for and not yet seen. On a busy machine, it lags behind `loads`."""
    paths: Counter[str] = field(default_factory=Counter)
    last_answer: float = 0
    reloads: int = 0
    leads_to: str | None = None
    """Where a script tried to take us."""
    flags: set[str] = field(default_factory=set)

    @property
    def is_held_up(self) -> bool:
        """Whether the page waits for our own pacing."""
        is_waiting = not all(load.is_sent for load in self.loads.values())
        return is_waiting and max(self.paths.values()) <= MAX_POLLS

    def is_idle_for(self, seconds: float) -> bool:
        return not (self.loads or self.awaited) and monotonic() - self.last_answer >= seconds

    def note_asked(self, event: dict[str, Any]) -> None:
        # A worker's script has no loader, and the page is not told of its answer.
        if event.get("type") in ("Document", *FILES, *CALLS) and event["loaderId"]:
            self.awaited.add(event["requestId"])

    def note_seen(self, event: dict[str, Any]) -> None:
        if event["requestId"] in self.awaited:
            self.awaited.remove(event["requestId"])
            self.last_answer = monotonic()

    async def idle(self) -> None:
        while self.loads:
            await asyncio.wait([load.response for load in self.loads.values()])

    async def answer(self, event: dict[str, Any]) -> Response | None:
        """The answer to a `Fetch.requestPaused` event, or None if the request is to fail."""
        asked, page = _request_of(event), self.served.url
        if asked.kind == "Document" and not self.main_frame:
            self.main_frame = event["frameId"]
            return self.served
        if not self.main_frame or asked.is_speculative:
            return None
        if asked.kind == "Document" and event["frameId"] == self.main_frame:
            is_reload = asked.url == without_route(page)
            self.reloads += is_reload
            if asked.method == "GET" and not is_reload:
                self.leads_to = asked.url + event["request"].get("urlFragment", "")
            if asked.method != "GET" or not is_reload or self.reloads > MAX_RELOADS:
                return Response(page, status=204)  # This tells a browser to stay where it is.
            self.awaited &= {event.get("networkId")}  # The rest was for the page that ends here.
        if self.paths.total() >= MAX_REQUESTS or not self.network.allows(asked, page):
            if asked.method == "POST" and "json" in asked.headers.get("content-type", ""):
                self.flags.add(POSTS)
            return None
        self.paths[asked.url.partition("?")[0]] += 1
        self.loads[event["requestId"]] = load = self.network.load(asked, page)
        response = await load.response
        del self.loads[event["requestId"]]
        self.last_answer = monotonic()
        if asked.kind != "Document" and (not response or response.status in PASSING_FAULTS):
            is_data = asked.kind in CALLS or origin(asked.url) == origin(page)
            self.flags.update([PARTIAL, LACKS_DATA] if is_data else [PARTIAL])
        return response


def _request_of(event: dict[str, Any]) -> BrowserRequest:
    request = event["request"]
    headers = {name.lower(): value for name, value in request["headers"].items()}
    body = b"".join(b64decode(part.get("bytes", "")) for part in request.get("postDataEntries", ()))
    return BrowserRequest(request["url"], event["resourceType"], request["method"], headers, body)


def fulfilment(response: Response) -> dict[str, Any]:
    """The parameters of `Fetch.fulfillRequest`."""
    lines = (
        name + b": " + value
        for name, values in response.headers.items()
        if name not in SPENT_HEADERS
        for value in values
    )
    return {
        "responseCode": response.status,
        "responsePhrase": "Status",  # Chromium refuses a code for which it knows no phrase.
        "binaryResponseHeaders": b64encode(b"\0".join(lines)).decode(),
        "body": b64encode(response.body).decode(),
    }

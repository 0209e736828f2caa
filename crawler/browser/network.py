"""The browser's only network: the crawler's own downloader, with all its manners and guards."""

import asyncio
import json
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.urls import is_web, matches, origin

from ..download import NoAnswerError, answer, header, request_for

MAX_CACHE_BYTES = 64 * 2**20
"""Pages share scripts and data. Lower asks again for a large application; higher costs memory."""
FILES = ("Script", "Stylesheet")
CALLS = ("XHR", "Fetch", "Preflight")
OURS = ("host", "connection", "content-length", "accept-encoding", "accept-language", "user-agent")
"""The headers that the downloader sets, or leaves out, for every request of the crawl."""
QUERY = re.compile(r"(?:\s|#.*)*+(?:(?:query|fragment)\b[^{]*)?\{")
MUTATION = re.compile(r"\bmutation\b")


@dataclass(frozen=True)
class BrowserRequest:
    """A request of the browser's. `kind` is its resource type in the DevTools protocol."""

    url: str
    kind: str
    method: str
    headers: Mapping[str, str]
    """With names in lower case."""
    body: bytes

    @property
    def is_speculative(self) -> bool:
        """Whether it is for a page that a visitor might go to next."""
        purposes = self.headers.get("sec-purpose", ""), self.headers.get("purpose", "")
        return "prefetch" in " ".join((*self.headers, *purposes))

    @property
    def is_query(self) -> bool:
        """Whether its body is GraphQL that only reads: one query, or a batch of them."""
        try:
            sent = json.loads(self.body)
            texts = [each["query"] for each in (sent if isinstance(sent, list) else [sent])]
            return bool(texts) and all(QUERY.match(t) and not MUTATION.search(t) for t in texts)
        except (ValueError, LookupError, TypeError, RecursionError):
            return False


@dataclass(eq=False)
class Load:
    """One request on its way, for all the pages that want it."""

    response: "asyncio.Task[Response | None]" = field(init=False)
    is_sent: bool = False
    """Until then, it waits for its turn."""


class Network:
    def __init__(self, crawler: Crawler, excluded: Sequence[str]) -> None:
        self.crawler, self.excluded = crawler, excluded
        self.loads: dict[Hashable, Load] = {}
        self.sizes: dict[Hashable, int] = {}
        """Of the answers that are kept, the least recently used first."""
        self.size = 0
        crawler.signals.connect(self.note_sent, signals.request_reached_downloader)

    def allows(self, asked: BrowserRequest, page: str) -> bool:
        """A page may read what it needs to show its text, and may change nothing."""
        if not is_web(asked.url) or asked.headers.get("accept") == "text/event-stream":
            return False
        if asked.kind == "Document":
            is_ours = origin(asked.url) == origin(page) and not matches(asked.url, self.excluded)
            return is_ours and asked.method == "GET"
        if asked.method == "POST":
            return asked.kind in CALLS and asked.is_query
        return asked.kind in FILES + CALLS and asked.method in ("GET", "HEAD", "OPTIONS")

    def load(self, asked: BrowserRequest, page: str) -> Load:
        """One hop. The browser follows a redirect, and so each hop comes here."""
        headers = sorted(pair for pair in asked.headers.items() if pair[0] != "referer")
        key = origin(page), asked.url, asked.kind, asked.method, asked.body, *headers
        if key not in self.loads:
            self.loads[key] = load = Load()
            request = self.request(asked, page, load)
            load.response = asyncio.create_task(self.fetch(request, asked, key))
        elif key in self.sizes:
            self.sizes[key] = self.sizes.pop(key)
        return self.loads[key]

    def request(self, asked: BrowserRequest, page: str, load: Load) -> Request:
        headers = {name: value for name, value in asked.headers.items() if name not in OURS}
        cookies = headers.pop("cookie", "")
        is_foreign = origin(asked.url) != origin(page)
        is_anonymous = is_foreign and origin(page) not in self.crawler.settings["CREDENTIALS"]
        return request_for(
            asked.url,
            headers,
            load=load,
            sent_by=page,
            is_page_part=asked.kind != "Document",
            script_cookies=cookies if is_anonymous or not is_foreign else "",
            # Other hosts' scripts must not hold a page up, nor other sites' pages use our login.
            dont_retry=is_foreign,
            is_foreign=is_foreign,
            is_anonymous=is_anonymous,
            dont_merge_cookies=is_anonymous,
        ).replace(method=asked.method, body=asked.body)

    async def fetch(
        self, request: Request, asked: BrowserRequest, key: Hashable
    ) -> Response | None:
        try:
            response = await answer(self.crawler, request)
        except NoAnswerError:
            del self.loads[key]
            return None
        if _is_reusable(asked, response):
            self.keep(key, len(response.body) + len(asked.body) + len(str(response.headers)))
        else:
            del self.loads[key]
        return response

    def keep(self, key: Hashable, size: int) -> None:
        self.sizes[key] = size
        self.size += size
        while self.size > MAX_CACHE_BYTES:
            oldest = next(iter(self.sizes))
            self.size -= self.sizes.pop(oldest)
            del self.loads[oldest]

    def note_sent(self, request: Request) -> None:
        if load := request.meta.get("load"):
            load.is_sent = True


def _is_reusable(asked: BrowserRequest, response: Response) -> bool:
    """Within one crawl. No answer is kept for the next, which must see what has changed."""
    if asked.method != "GET" or asked.kind == "Document" or response.status not in (200, 404):
        return False
    return asked.kind in FILES or "no-store" not in header(response, "Cache-Control")

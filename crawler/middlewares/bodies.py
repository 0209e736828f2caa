"""Hang up on what we would not read: a film is long, and a live stream never ends."""

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers, Response

from hiersum.text.readers import media_type, type_of

from . import Middleware


class UnwantedBodies(Middleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self.headers_received, signals.headers_received)

    def headers_received(self, headers: Headers, request: Request) -> None:
        wanted = request.meta.get("media_types")
        declared = (headers.get("Content-Type") or b"").decode("latin-1")
        kind = media_type(type_of(request.url, declared))
        if wanted and kind and kind not in wanted:
            raise StopDownload(fail=False)

    def process_response(self, request: Request, response: Response) -> Response:
        if not response.body:
            response.headers.pop("Content-Encoding", None)  # There is nothing to decompress.
        return response

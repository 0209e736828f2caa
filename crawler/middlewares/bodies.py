"""Hang up on what we would not read: a film is long, and a live stream never ends."""

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers, Response

from hiersum.read.formats import BY_TYPE, Reader, media_type, reader_by_name, type_of

from . import Middleware

DOCUMENT_TIMEOUT = 300
"""Seconds for a document. Lower loses a large report on a slow line; higher holds a crawl up."""


class UnwantedBodies(Middleware):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self.headers_received, signals.headers_received)

    def process_request(self, request: Request) -> None:
        if request.meta.get("media_types") and (reader := reader_by_name(request.url)):
            _allow_for(reader, request)

    def headers_received(self, headers: Headers, request: Request) -> None:
        wanted = request.meta.get("media_types")
        declared = (headers.get("Content-Type") or b"").decode("latin-1")
        disposition = (headers.get("Content-Disposition") or b"").decode("latin-1")
        kind = media_type(type_of(request.url, declared, disposition=disposition))
        if wanted and kind and kind not in wanted:
            raise StopDownload(fail=False)
        if wanted and kind:
            _allow_for(BY_TYPE[kind], request)

    def process_response(self, request: Request, response: Response) -> Response:
        if not response.body:
            response.headers.pop("Content-Encoding", None)  # There is nothing to decompress.
        return response


def _allow_for(reader: Reader, request: Request) -> None:
    """Set the limits of this type. Once the answer has begun, the time holds only for a retry."""
    request.meta["download_maxsize"] = reader.max_bytes
    if reader.is_document:
        request.meta["download_timeout"] = DOCUMENT_TIMEOUT

"""The pages in a WARC archive, under the URLs that they had."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hiersum.errors import HiersumError
from hiersum.model.crawl import Body
from hiersum.model.frontier import Resource, new_body
from hiersum.model.reasons import Reason
from hiersum.plain import plain
from hiersum.text.readers import HTML_TYPES, MAX_PAGE_BYTES, media_type
from hiersum.urls import is_web, normal, resolve


def is_warc(path: Path) -> bool:
    return path.name.lower().endswith((".warc", ".warc.gz"))


def archived_pages(path: Path) -> Iterator[tuple[Resource, Body | None]]:
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    faults = ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, gzip.BadGzipFile
    try:
        # Unzipped here, as warcio refuses an archive that was zipped as a whole.
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for record in ArchiveIterator(file):
                url = normal(record.rec_headers.get_header("WARC-Target-URI", "").strip("<>"))
                if url and is_web(url) and record.rec_type in ("response", "resource"):
                    yield read_record(url, record)
                require_end(record)
            file.read(1)  # warcio takes a zipped file that is cut short for a whole one.
    except (*faults, zlib.error) as error:
        raise HiersumError(f"{path} is no whole WARC file; copy or make it again.") from error


def require_end(record: Any) -> None:
    while record.raw_stream.read(2**20):
        pass
    if record.length is None or record.raw_stream.limit:
        raise EOFError


def read_record(url: str, record: Any) -> tuple[Resource, Body | None]:
    headers = record.http_headers or record.rec_headers
    code = record.http_headers.get_statuscode() if record.http_headers else "200"
    page = Resource(url, status=int(code) if code.isdecimal() and len(code) == 3 else None)
    if code.startswith("3") and (location := headers.get_header("Location")):
        return page.skipped(Reason.REDIRECT, resolve(url, location)), None
    if code != "200":
        return page.failed(Reason.HTTP_ERROR, f"HTTP {page.status}"), None
    content_type = plain(headers.get_header("Content-Type", ""))
    if media_type(content_type) not in HTML_TYPES:
        return page.skipped(Reason.NOT_A_PAGE), None
    content = record.content_stream().read(MAX_PAGE_BYTES + 1)
    if len(content) > MAX_PAGE_BYTES:
        return page.failed(Reason.TOO_LARGE), None
    return page, new_body(url, content, content_type)

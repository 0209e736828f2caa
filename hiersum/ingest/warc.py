"""The pages in web archives, under the URLs that they had."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from hiersum.ingest.files import Saved, refusal
from hiersum.ingest.warc_records import records
from hiersum.model.frontier import Resource, new_body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats import linked_types, media_type, reader_for, type_of
from hiersum.urls import is_web, normal, resolve

CAPTURES = ("response", "resource")
NEVER = datetime.min.replace(tzinfo=UTC)


class Capture(NamedTuple):
    """Of the captures of one URL, the greatest is read."""

    is_good: bool
    date: datetime
    archive: int
    record: int


def archived_pages(paths: Sequence[Path], documents: bool = True) -> Iterator[Saved]:
    """The latest good capture of each URL in these archives or, if it has none, the latest."""
    chosen = {(capture.archive, capture.record) for capture in _best_captures(paths)}
    for archive, path in enumerate(paths):
        for number, record in enumerate(records(path)):
            if (archive, number) in chosen and (url := _url_of(record)):
                yield _read_record(url, record, documents)


def _best_captures(paths: Sequence[Path]) -> list[Capture]:
    captures: list[tuple[str, str | None, Capture]] = []
    revisits: dict[tuple[str, str | None], datetime] = {}
    for archive, path in enumerate(paths):
        for number, record in enumerate(records(path)):
            if not (url := _url_of(record)):
                continue
            digest, date = record.rec_headers.get_header("WARC-Payload-Digest"), _date_of(record)
            if record.rec_type in CAPTURES:
                is_good = _status_of(record) == 200 and bool(_type_in(url, record))
                captures.append((url, digest, Capture(is_good, date, archive, number)))
            elif record.rec_type == "revisit" and digest:  # That content was served again.
                revisits[url, digest] = max(date, revisits.get((url, digest), NEVER))
    best: dict[str, Capture] = {}
    for url, digest, capture in captures:
        seen = capture._replace(date=max(capture.date, revisits.get((url, digest), NEVER)))
        best[url] = max(seen, best.get(url, seen))
    return list(best.values())


def _url_of(record: Any) -> str | None:
    url = normal(record.rec_headers.get_header("WARC-Target-URI", "").strip("<>"))
    return url if url and is_web(url) else None


def _date_of(record: Any) -> datetime:
    with suppress(ValueError):
        date = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", "").strip())
        return date if date.tzinfo else date.replace(tzinfo=UTC)
    return NEVER


def _status_of(record: Any) -> int | None:
    code = record.http_headers.get_statuscode() if record.http_headers else "200"
    return int(code) if code.isdecimal() and len(code) == 3 else None


def _header(record: Any, name: str) -> str:
    return plain((record.http_headers or record.rec_headers).get_header(name, ""))


def _type_in(url: str, record: Any) -> str | None:
    """A record's content type, if a crawl would read that."""
    disposition = _header(record, "Content-Disposition")
    content_type = type_of(url, _header(record, "Content-Type"), disposition=disposition)
    return content_type if media_type(content_type) in linked_types(documents=True) else None


def _read_record(url: str, record: Any, documents: bool) -> Saved:
    page = Resource(url, status=_status_of(record))
    if 300 <= (page.status or 0) < 400 and (location := _header(record, "Location")):
        return page.skipped(Reason.REDIRECT, resolve(url, location)), None
    if page.status != 200:
        return page.failed(Reason.HTTP_ERROR, f"HTTP {page.status or 'error'}"), None
    if not (content_type := _type_in(url, record)):
        return page.skipped(Reason.NOT_A_PAGE), None
    try:
        content = _content_of(record, reader_for(content_type).max_bytes + 1)
    except NoPageError as error:
        return page.failed(error.reason, error.detail), None
    if refused := refusal(page, content_type, len(content), documents):
        return refused, None
    return page, new_body(url, content, content_type)


def _content_of(record: Any, most: int) -> bytes:
    from urllib3 import HTTPResponse
    from urllib3.exceptions import HTTPError
    from warcio.bufferedreaders import ChunkedDataReader

    is_chunked = "chunked" in _header(record, "Transfer-Encoding").lower()
    sent: bytes = (ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream).read(
        most
    )
    encoding = _header(record, "Content-Encoding").lower()
    # Some archivers store what they have decompressed, under the headers that it came with.
    if encoding in ("", "identity") or sent.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return sent
    if not {name.strip() for name in encoding.split(",")} <= {*HTTPResponse.CONTENT_DECODERS}:
        raise NoPageError(Reason.UNREADABLE, f"unreadable: compressed with {encoding[:40]}")
    try:
        answer = HTTPResponse(BytesIO(sent), {"Content-Encoding": encoding}, preload_content=False)
        return answer.read(most, decode_content=True)
    except HTTPError as error:
        raise NoPageError(Reason.DAMAGED) from error

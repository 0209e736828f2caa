"""Pages that are on disk already: folders, single files and WARC archives."""

import mimetypes
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.ingest.warc import archived_pages, is_warc
from hiersum.model.crawl import Body
from hiersum.model.frontier import Resource, new_body
from hiersum.model.reasons import Reason
from hiersum.text.readers import MAX_PAGE_BYTES, reader_by_name
from hiersum.workspace.settings_file import SETTINGS_FILE

HTML, TEXT = "text/html", "text/plain"
HTML_START = re.compile(rb"<(!doctype\s+html|html|head|body|title)[\s>]", re.IGNORECASE)
UTF_16 = (b"\xff\xfe", b"\xfe\xff")
SNIFFED_BYTES = 1024


def saved_pages(source: Path) -> Iterator[tuple[Resource, Body | None]]:
    """Each page of a source, with its content unless it is skipped or has failed."""
    if not source.exists():
        raise HiersumError(f"{source} is missing; put it back, or name another source.")
    if not source.is_dir():
        yield from archived_pages(source) if is_warc(source) else [read_file(source, None)]
        return
    unreadable: list[OSError] = []
    for path in sorted(files_in(source, unreadable), key=lambda path: (len(path.parts), path)):
        yield from archived_pages(path) if is_warc(path) else [read_file(path, source)]
    for error in unreadable:
        raise HiersumError(f"{error.filename} cannot be read: {error.strerror}; check its rights.")


def files_in(source: Path, unreadable: list[OSError]) -> Iterator[Path]:
    """All but hidden files, our own results, and the frames that a browser saves with a page."""
    for parent, folders, files in os.walk(source, onerror=unreadable.append):
        if SETTINGS_FILE in files:
            folders.clear()
            continue
        beside = {Path(file).stem + "_files" for file in files if type_by_name(file) == HTML}
        folders[:] = (name for name in folders if name[0] != "." and name not in beside)
        yield from (Path(parent, file) for file in files if file[0] != ".")


def read_file(path: Path, folder: Path | None) -> tuple[Resource, Body | None]:
    page = Resource(path.as_uri(), depth=len(path.relative_to(folder).parts) - 1 if folder else 0)
    try:
        if not path.is_file() or not (kind := file_type(path, folder)):
            return page.skipped(Reason.NOT_A_PAGE), None
        if path.stat().st_size > MAX_PAGE_BYTES:
            return page.failed(Reason.TOO_LARGE), None
        return page, new_body(page.url, path.read_bytes(), kind)
    except OSError as error:
        return page.failed(Reason.UNREADABLE, f"unreadable: {error.strerror}"), None


def file_type(path: Path, folder: Path | None) -> str | None:
    kind = type_by_name(path.name)
    if kind == TEXT and folder and is_by_product(path, folder):
        return None
    if kind or (folder and mimetypes.guess_type(path.name)[0] and ".php" not in path.name):
        return kind
    # wget names files as their URLs end, and a file that a user names may be called anything.
    with path.open("rb") as file:
        start = file.read(SNIFFED_BYTES)
    if HTML_START.search(start) and (
        not folder or start.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<"
    ):
        return HTML
    binary = start.startswith(b"%PDF") or (b"\0" in start and not start.startswith(UTF_16))
    return None if folder or binary else TEXT


def type_by_name(name: str) -> str | None:
    reader = reader_by_name(name)
    return reader.media_types[0] if reader else None


def is_by_product(text_file: Path, folder: Path) -> bool:
    """Site builders leave the sources of pages beside them, or in folders such as _sources."""
    return (
        text_file.name in ("robots.txt", "llms.txt", "llms-full.txt")
        or text_file.with_suffix(".html").exists()
        or any(part[0] == "_" for part in text_file.relative_to(folder).parent.parts)
    )

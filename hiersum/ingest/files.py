"""Reading one saved page. This runs in worker processes too, so it imports little."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hiersum.model.crawl import Body
from hiersum.model.frontier import Resource, Visit, new_body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats import preparse, reader_for
from hiersum.read.formats.sniffing import SNIFFED_BYTES, type_by_content

STUB_CHARACTERS = 400
"""A saved page with less text is taken at its word when it redirects. One with more is read."""

Saved = tuple[Resource, Body | None]
"""A page, with its content unless it is skipped or has failed."""


class File(Struct, frozen=True):
    path: str
    page: Resource
    """Skipped already, if its name rules it out."""
    size: int = 0
    media_type: str | None = None
    """None if only its content can tell."""
    is_named: bool = False
    """Whether the user named this very file."""


def read_file(file: File, documents: bool = True) -> Saved:
    page = file.page
    if page.reason:
        return page, None
    try:
        with Path(file.path).open("rb") as stream:
            start = stream.read(SNIFFED_BYTES)
            if not (kind := file.media_type or type_by_content(start, file.is_named)):
                return page.skipped(Reason.NOT_A_PAGE), None
            if refused := refusal(page, kind, file.size, documents or file.is_named):
                return refused, None
            return page, new_body(page.url, start + stream.read(), kind)
    except OSError as error:
        return unreadable(page, error), None


def refusal(page: Resource, content_type: str, size: int, documents: bool) -> Resource | None:
    """The page with its reason, if it is not to be read."""
    reader = reader_for(content_type)
    if reader.is_document and not documents:
        return page.skipped(Reason.DOCUMENT)
    if size > reader.max_bytes:
        return page.failed(Reason.TOO_LARGE, f"larger than {reader.max_bytes >> 20} MiB")
    return None


def unreadable(page: Resource, error: OSError) -> Resource:
    return page.failed(Reason.UNREADABLE, f"unreadable: {error.strerror}")


def visit_saved(page: Resource, body: Body | None, known: Resource | None) -> Visit:
    if not body:
        return Visit(page)
    if known and known.version == body.version:
        return Visit(unchanged(page, known))
    try:
        found = preparse(body, with_links=False)
    except NoPageError as error:
        return Visit(page.failed(error.reason, error.detail))
    except Exception as error:  # Whatever one page does to a reader, the others are read.
        return Visit(page.failed(Reason.UNREADABLE, f"unreadable: {type(error).__name__}"))
    # What a user hands us is read whatever it tells robots, and wherever it sends browsers.
    stub = sum(found.passages.values()) < STUB_CHARACTERS
    found = replace(found, robots=frozenset(), redirect=found.redirect if stub else None)
    return Visit(page.read(body.version, found, changed=True), found, body)


def unchanged(page: Resource, known: Resource) -> Resource:
    """A page as it was read before. Whether it is a copy, or past a limit, is settled anew."""
    page = replace(known, depth=page.depth, etag=page.etag, status=page.status)
    if known.reason == Reason.REDIRECT:
        return page
    if not known.text_hash:
        return page.skipped(Reason.NO_TEXT)
    target = None if known.reason == Reason.COPY else known.target
    return replace(page, state="unchanged", reason=None, detail=None, target=target)


def visit_files(documents: bool, files: list[tuple[File, Resource | None]]) -> list[Visit]:
    """The task of a worker. Each file comes with what the last crawl knew of it."""
    return [visit_saved(*read_file(file, documents), known) for file, known in files]

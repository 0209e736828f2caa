"""From bytes to blocks, links and metadata: the one place that knows media types.

A reader of documents is a module with one function, `document(body)`. It runs in a process of its
own, and what it gives is cut into chapters. A reader of a site's own pages has
`read(body, selectors)` and `preparse(body, with_links)`. Any of them may raise NoPageError.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from posixpath import splitext
from types import ModuleType
from typing import TYPE_CHECKING

from hiersum.model.crawl import Body
from hiersum.model.frontier import Preparse
from hiersum.model.reasons import NoPageError, Reason
from hiersum.packing import fingerprint
from hiersum.read.formats.parse import NO_SELECTORS, Parse, Selectors

if TYPE_CHECKING:
    from hiersum.read.formats.document import Document

MAX_PAGE_BYTES = 20 * 2**20
"""Above any real page. Parsing takes many times a page's size in memory."""
MAX_DOCUMENT_BYTES = 200 * 2**20
"""An annual report that is full of photographs has up to half of this."""
HTML_TYPES = ("text/html", "application/xhtml+xml")
OFFICE = "application/vnd.openxmlformats-officedocument"
VAGUE_TYPES = (
    *("", "text/plain", "application/zip", "application/x-zip-compressed", "application/msword"),
    *("application/octet-stream", "binary/octet-stream", "application/binary"),
    *("application/download", "application/x-download", "application/force-download"),
)
"""What servers say when they do not know a file's type."""
SAVED_SUFFIX = re.compile(r""".*(\.\w++)["']?\s*+(?:;|$)""")
"""Of the last file name in a Content-Disposition, whether that is plain, quoted or encoded."""


@dataclass(frozen=True)
class Reader:
    name: str
    media_types: tuple[str, ...]
    suffixes: tuple[str, ...]
    is_document: bool = True
    max_bytes: int = MAX_DOCUMENT_BYTES
    is_hypertext: bool = False
    """Whether a crawl follows a document's links, and so must wait for it to be read."""

    @property
    def module_name(self) -> str:
        return f"{__name__}.{self.name}"

    @property
    def module(self) -> ModuleType:
        """Imported on first use, as most sites need few of them."""
        return import_module(self.module_name)


READERS = (
    Reader("html", HTML_TYPES, (".html", ".htm", ".xhtml", ".shtml"), False, MAX_PAGE_BYTES),
    Reader("plain_text", ("text/plain",), (".txt", ".text"), False, MAX_PAGE_BYTES),
    Reader("pdf", ("application/pdf", "application/x-pdf"), (".pdf",)),
    Reader("docx", (f"{OFFICE}.wordprocessingml.document",), (".docx",)),
    Reader("pptx", (f"{OFFICE}.presentationml.presentation",), (".pptx",)),
    Reader("odt", ("application/vnd.oasis.opendocument.text",), (".odt",)),
    Reader("epub", ("application/epub+zip",), (".epub",)),
    Reader("rtf", ("application/rtf", "text/rtf"), (".rtf",)),
    Reader(
        "markdown",
        ("text/markdown", "text/x-markdown"),
        (".md", ".markdown"),
        max_bytes=MAX_PAGE_BYTES,
        is_hypertext=True,
    ),
)
"""Of a document in several formats, the site keeps the one that comes first here."""
BY_TYPE = {kind: reader for reader in READERS for kind in reader.media_types}
BY_SUFFIX = {suffix: reader for reader in READERS for suffix in reader.suffixes}
READABLE_TYPES = tuple(BY_TYPE)


def read(body: Body, selectors: Selectors = NO_SELECTORS) -> list[Parse]:
    """A body's pages: one, or one for each chapter of a long document."""
    reader = _reader_of(body)
    if len(body.content) > reader.max_bytes:
        raise NoPageError(Reason.TOO_LARGE, f"larger than {reader.max_bytes >> 20} MiB")
    if not reader.is_document:
        return list(reader.module.read(body, selectors))
    from hiersum.read.formats.chapters import pages_of

    return pages_of(_document_in(body), body.url, reader.media_types[0])


def preparse(body: Body, with_links: bool = True) -> Preparse:
    """The little that a crawl must know. A document is known by its bytes, which is cheap."""
    reader = _reader_of(body)
    if not reader.is_document:
        found: Preparse = reader.module.preparse(body, with_links)
        return found
    text_hash = fingerprint(body.content) if body.content.strip() else None
    links: list[str] = []
    if reader.is_hypertext:  # It is text, and so the same whatever its line ends.
        text = replace(body, content_type=_retyped(body.content_type, "text/plain"))
        text_hash = preparse(text, with_links=False).text_hash
    if with_links and reader.is_hypertext:
        with suppress(NoPageError):  # The build reads it again, and gives the reason.
            links = [link for block in _document_in(body).blocks for link in block.links]
    return Preparse(text_hash, pattern=text_hash, links=tuple(dict.fromkeys(links)))


def _document_in(body: Body) -> "Document":
    from hiersum.read.formats.isolation import READER_PROCESS

    return READER_PROCESS.read(_reader_of(body).module_name, body)


def _reader_of(body: Body) -> Reader:
    """A saved PDF may be named, or archived, as a page."""
    return reader_for(type_of("", body.content_type, body.content))


def reader_for(content_type: str) -> Reader:
    if not (reader := BY_TYPE.get(media_type(content_type))):
        raise NoPageError(Reason.NOT_A_PAGE)
    return reader


def reader_by_name(name: str) -> Reader | None:
    """By how a file's name, or a URL's path, ends."""
    return BY_SUFFIX.get(splitext(name.partition("?")[0])[1].lower())


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].partition(",")[0].strip().lower()


def is_web_page(content_type: str) -> bool:
    """Whether a browser shows it as a page, and not as a file."""
    return media_type(content_type) in HTML_TYPES


def type_of(url: str, content_type: str, content: bytes = b"", disposition: str = "") -> str:
    """The declared type or, where that is vague, the type of the document that is named.

    A script that hands files out names each in its Content-Disposition, and may call it HTML.
    """
    if content.startswith(b"%PDF-"):
        return "application/pdf"
    saved = SAVED_SUFFIX.match(disposition)
    reader = (saved and BY_SUFFIX.get(saved[1].lower())) or reader_by_name(url)
    if reader and reader.is_document and media_type(content_type) in VAGUE_TYPES:
        return _retyped(content_type, reader.media_types[0])
    return content_type


def _retyped(content_type: str, kind: str) -> str:
    """It keeps its charset."""
    return kind + "".join(content_type.partition(";")[1:])


def linked_types(documents: bool) -> tuple[str, ...]:
    """What a crawl reads of the files that pages link to. Plain text is mostly their sources."""
    others = (kind for kind, reader in BY_TYPE.items() if documents and reader.is_document)
    return (*HTML_TYPES, *others)

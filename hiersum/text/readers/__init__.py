"""From bytes to blocks, links and metadata: the one place that knows media types.

A reader is a module with `read(body, selectors)`, which gives a body's pages, and
`skim(body, with_links)`, which gives the little that a crawl must know. Either may raise
NoPageError.
"""

from dataclasses import dataclass
from importlib import import_module
from posixpath import splitext
from types import ModuleType

from hiersum.model.crawl import Body
from hiersum.model.frontier import Skim
from hiersum.model.reasons import NoPageError, Reason
from hiersum.text.readers.parse import NO_SELECTORS, Parse, Selectors

MAX_PAGE_BYTES = 20 * 2**20
HTML_TYPES = ("text/html", "application/xhtml+xml")
VAGUE_TYPES = ("", "application/octet-stream", "application/zip", "text/plain")
"""What servers say when they do not know a file's type."""


@dataclass(frozen=True)
class Reader:
    name: str
    media_types: tuple[str, ...]
    suffixes: tuple[str, ...]
    is_document: bool = True
    max_bytes: int = MAX_PAGE_BYTES

    @property
    def module(self) -> ModuleType:
        """Imported on first use, as most sites need few of them."""
        return import_module(f"{__name__}.{self.name}")


READERS = (
    Reader("html", HTML_TYPES, (".html", ".htm", ".xhtml", ".shtml"), is_document=False),
    Reader("plain_text", ("text/plain",), (".txt", ".text", ".md"), is_document=False),
)
BY_TYPE = {kind: reader for reader in READERS for kind in reader.media_types}
BY_SUFFIX = {suffix: reader for reader in READERS for suffix in reader.suffixes}
READABLE_TYPES = tuple(BY_TYPE)


def read(body: Body, selectors: Selectors = NO_SELECTORS) -> list[Parse]:
    """A body's pages: one, or one for each chapter of a long document."""
    return list(reader_for(body.content_type).module.read(body, selectors))


def skim(body: Body, with_links: bool = True) -> Skim:
    found: Skim = reader_for(body.content_type).module.skim(body, with_links)
    return found


def reader_for(content_type: str) -> Reader:
    if not (reader := BY_TYPE.get(media_type(content_type))):
        raise NoPageError(Reason.NOT_A_PAGE)
    return reader


def reader_by_name(name: str) -> Reader | None:
    """By how a file's name, or a URL's path, ends."""
    return BY_SUFFIX.get(splitext(name.partition("?")[0])[1].lower())


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def type_of(url: str, content_type: str) -> str:
    """The declared type or, where that is vague, the type of the document that the URL names."""
    reader = reader_by_name(url)
    if reader and reader.is_document and media_type(content_type) in VAGUE_TYPES:
        return reader.media_types[0] + "".join(content_type.partition(";")[1:])
    return content_type


def linked_types(documents: bool) -> tuple[str, ...]:
    """What a crawl reads of the files that pages link to. Plain text is mostly their sources."""
    others = (kind for kind, reader in BY_TYPE.items() if documents and reader.is_document)
    return (*HTML_TYPES, *others)

"""The reader of PDF, a format that knows where each letter stands, and nothing of paragraphs.

The stages have a module each: characters, words, lines, margins, columns, paragraphs, headings
and blocks.
"""

from collections.abc import Iterator, Sequence

import pypdfium2 as pdfium
from pypdfium2 import raw

from hiersum.model.content import Metadata
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats.document import LONG_BYTES, Document, day_in
from hiersum.read.formats.pdf.blocks import blocks_of
from hiersum.read.formats.pdf.columns import columns_of
from hiersum.read.formats.pdf.headings import Bookmark, with_headings
from hiersum.read.formats.pdf.lines import Line, body_size, lines_of
from hiersum.read.formats.pdf.margins import without_margins
from hiersum.read.formats.pdf.paragraphs import paragraphs_of
from hiersum.read.formats.pdf.words import words_on

MAX_PAGES = 5000
"""The largest manuals have some 3,000. Higher, and the time for one file runs out first."""
LONG_PAGES = 10
"""With bookmarks and this many pages, a PDF is long, however little text it has."""
STAMP_CHARACTERS = 80
"""A picture with less text than this is a scan, on which a scanner may have put its stamp."""
SCANNED_SHARE = 0.9
"""Of the pages. Lower, and a brochure full of pictures loses its text."""


def document(body: Body) -> Document:
    if b"%%EOF" not in body.content[body.content.rfind(b"endobj") + 1 :]:
        raise NoPageError(Reason.DAMAGED)  # PDFium would pass off a part as the whole.
    try:
        with pdfium.PdfDocument(body.content) as pdf:
            pages, bookmarks = _lines_by_page(pdf), list(_bookmarks_of(pdf))
            title, subject, modified = (
                _stated(pdf, key) for key in ("Title", "Subject", "ModDate")
            )
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise NoPageError(Reason.ENCRYPTED if locked else Reason.DAMAGED) from None
    size = body_size([line for page in pages for line in page])
    columns = [column for page in without_margins(pages, size) for column in columns_of(page)]
    paragraphs = with_headings(paragraphs_of(columns), bookmarks, size)
    metadata = Metadata(None if subject in ("", "unspecified") else subject, None, day_in(modified))
    long_bytes = 0 if bookmarks and len(pages) >= LONG_PAGES else LONG_BYTES
    return Document(blocks_of(paragraphs, body.url), title, metadata, long_bytes)


def _lines_by_page(pdf: pdfium.PdfDocument) -> list[list[Line]]:
    if len(pdf) > MAX_PAGES:
        raise NoPageError(Reason.TOO_LARGE, f"longer than {MAX_PAGES:,} pages")
    pages, scans = [], 0
    for number, page in enumerate(pdf, 1):
        pages.append(lines_of(words_on(page), number))
        scans += _is_scan(page, pages[-1])
        page.close()
    if scans and scans >= SCANNED_SHARE * (scans + sum(map(_has_text, pages))):
        raise NoPageError(Reason.SCANNED)
    return pages


def _has_text(lines: Sequence[Line]) -> bool:
    return sum(len(line.text) for line in lines) >= STAMP_CHARACTERS


def _is_scan(page: pdfium.PdfPage, lines: Sequence[Line]) -> bool:
    """Whether it has a picture and no text, or a picture over half of it and only a stamp."""
    if _has_text(lines):
        return False
    least = page.get_width() * page.get_height() / 2 if lines else 0
    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) >= least for left, bottom, right, top in bounds)


def _bookmarks_of(pdf: pdfium.PdfDocument) -> Iterator[Bookmark]:
    for entry in pdf.get_toc(max_depth=6):
        target = entry.get_dest()
        if target and (index := target.get_index()) is not None:
            yield Bookmark(plain(entry.get_title()), entry.level + 1, index + 1)


def _stated(pdf: pdfium.PdfDocument, key: str) -> str:
    try:
        return plain(pdf.get_metadata_value(key))
    except UnicodeError:
        return ""

"""What a file is, where no reader knows its name and no server has told us."""

import mimetypes
import re

from hiersum.read.formats import HTML_TYPES, reader_by_name

HTML, TEXT = HTML_TYPES[0], "text/plain"
SNIFFED_BYTES = 1024
"""As far as browsers look for a declaration. With fewer, a long opening comment hides the page."""

HTML_START = re.compile(rb"<(!doctype\s+html|html|head|body|title)[\s>]", re.IGNORECASE)
SIGNATURES = {b"%PDF-": "application/pdf", b"{\\rtf": "application/rtf"}
UTF_16 = (b"\xff\xfe", b"\xfe\xff")
# A name with a colon is a wiki's page about the file.
NO_PAGE = re.compile(
    r"[^?]*/[^/?:]*\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|flac|webm"
    r"|mov|avi|mkv|doc|xlsx?|ppt|od[sp]|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi"
    r"|deb|rpm|whl|jar|woff2?|ttf)",
    re.IGNORECASE,
)


def names_no_page(url: str) -> bool:
    """Whether a URL is not worth reading. Any other is judged by the type it is served with."""
    return bool(NO_PAGE.fullmatch(url)) and not reader_by_name(url)


def type_by_name(name: str) -> str | None:
    reader = reader_by_name(name.replace("?", "%3F"))  # In a file's name, it starts no query.
    return reader.media_types[0] if reader else None


def is_source_text(kind: str) -> bool:
    """Whether site builders make pages of such files: plain text and Markdown."""
    return kind.startswith("text/") and kind not in HTML_TYPES


def may_be_a_page(name: str) -> bool:
    """Whether a file that no reader knows is worth a look. wget names files as their URLs end."""
    return ".php" in name or "?" in name or not mimetypes.guess_type(name)[0]


def type_by_content(start: bytes, is_named: bool) -> str | None:
    """A file that a user names is taken for text if it can be. One in a folder must show more."""
    opening = start.lstrip(b"\xef\xbb\xbf \t\r\n")
    for signature, kind in SIGNATURES.items():
        if opening.startswith(signature):
            return kind
    if HTML_START.search(start) and (is_named or opening.startswith(b"<")):
        return HTML
    is_binary = b"\0" in start and not start.startswith(UTF_16)
    return TEXT if is_named and not is_binary else None

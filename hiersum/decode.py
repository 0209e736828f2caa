"""From bytes to text."""

from w3lib.encoding import html_to_unicode


def decode(content: bytes, content_type: str = "") -> str:
    """Text as a browser decodes it: by byte order mark, header or declaration, or as UTF-8."""
    return decode_with_encoding(content, content_type)[0]


def decode_with_encoding(content: bytes, content_type: str = "") -> tuple[str, str]:
    if content[-5:].lower() == b"<meta":
        content += b" "  # w3lib 2.6 panics on a page that is cut off just here.
    encoding, text = html_to_unicode(content_type, content)
    return text, encoding

"""From bytes to markup events, without the losses of lxml's trees."""

import re
from typing import Any, TypeVar

from lxml import etree
from w3lib.encoding import html_to_unicode

Target = TypeVar("Target")
# Highlighted code has a tag around every word, and each would cost a call that changes nothing.
STYLED_TEXT = re.compile('<(?:span|code|em) class="[^"<]*+">([^<]*+)</(?:span|code|em)>')


def decode(content: bytes, content_type: str = "") -> str:
    """Text as a browser decodes it: by byte order mark, header or declaration, or as UTF-8."""
    if content[-5:].lower() == b"<meta":
        content += b" "  # w3lib 2.6 panics on a page that is cut off just here.
    return html_to_unicode(content_type, content)[1]


def feed(markup: str, target: Target) -> Target:
    """Send a page's events to an lxml parser target.

    A tree would lose all that follows </html> or lies too deep; events lose nothing.
    """
    handlers: Any = target
    parser = etree.HTMLParser(target=handlers, encoding="utf-8", huge_tree=True)
    unstyled = "".join(STYLED_TEXT.split(markup))
    parser.feed(unstyled.replace("\0", "").encode(errors="replace") or b" ")
    parser.close()
    return target

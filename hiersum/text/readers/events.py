"""From markup to a parser's events, without the losses of lxml's trees."""

import re
from typing import Any, TypeVar

from lxml import etree

Target = TypeVar("Target")
# Highlighted code has a tag around every word, and each would cost two calls that change nothing.
STYLED_TEXT = re.compile(
    r"""<(?:span\ class="(?:[a-z]{1,2}\d?|pre)"|(?:code|em|strong)(?:\ class="[^"<]*+")?)>
    ([^<]*+)</(?:span|code|em|strong)>""",
    re.VERBOSE,
)


def feed(markup: str, target: Target) -> Target:
    """Send a page's events to an lxml parser target.

    A tree would lose all that follows </html> or lies too deep; events lose nothing.
    """
    handlers: Any = target
    parser = etree.HTMLParser(target=handlers, encoding="utf-8", huge_tree=True)
    parser.feed(encoded("".join(STYLED_TEXT.split(markup))))
    parser.close()
    return target


def encoded(markup: str) -> bytes:
    return markup.replace("\0", "").encode(errors="replace") or b" "

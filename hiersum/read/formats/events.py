"""From markup to a parser's events, without the losses of lxml's trees."""

import re
from typing import Any, TypeVar

from lxml import etree

from hiersum.read.formats.roles import is_mere_style

Target = TypeVar("Target")
STYLED_TEXT = re.compile(
    r'<(?:span|code|em|strong)(?: class="([^"]*+)"|)>([^<]*+)</(?:span|code|em|strong)>'
)
"""An empty alternative is matched faster than an optional group."""
ABUTTING = re.compile(
    r"</span>(?<=[^>][A-Za-z0-9]</span>)"
    r'(?=<(?:span|a) class="(?!token|hljs)([\w-]{4,}+)[^<>]*+>[A-Za-z0-9])'
)
MAX_PASSES, CHARACTERS_PER_TAG = 3, 500
"""Styles within styles are taken off in passes, while they are this dense. More save nothing."""


def feed(markup: str, target: Target) -> Target:
    """Send a page's events to an lxml parser target.

    A tree would lose all that follows </html> or lies too deep; events lose nothing.
    """
    handlers: Any = target
    parser = etree.HTMLParser(target=handlers, encoding="utf-8", huge_tree=True)
    parser.feed(encoded(_unstyled(ABUTTING.sub(_parted, markup))))
    parser.close()
    return target


def _parted(end: re.Match[str]) -> str:
    """Spans of different classes are set apart by their style, as a price and "per month" are."""
    opening = end.string[max(0, end.start() - 200) : end.start()].rpartition("<span")[2]
    return end[0] if end[1] in opening or "class=" not in opening else f"{end[0]} "


def _unstyled(markup: str) -> str:
    """Highlighted code has a tag around every word, and each would cost calls that do nothing."""
    for _ in range(MAX_PASSES):
        parts = STYLED_TEXT.split(markup)
        classes = parts[1::3]
        del parts[1::3]
        if kept := {names for names in set(classes) if names and not is_mere_style(names)}:
            for number, names in enumerate(classes):
                if names in kept:
                    parts[2 * number + 1] = f'<span class="{names}">{parts[2 * number + 1]}</span>'
        markup = "".join(parts)
        if CHARACTERS_PER_TAG * len(classes) < len(markup):
            break
    return markup


def encoded(markup: str) -> bytes:
    return markup.replace("\0", "").encode(errors="replace") or b" "

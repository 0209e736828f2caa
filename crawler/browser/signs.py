"""Telling from a page as it was served whether scripts may have more to say."""

import re
from enum import Enum, auto
from itertools import islice

from hiersum.model.frontier import Skim

MAX_FRAME_CHARACTERS = 2000
"""A page whose longest passages hold more is no mere frame of menus and notices around a gap.

Lower misses applications with a long footer; higher makes static pages cost a search.
"""
MAX_LABEL = 120
"""A longer passage is prose. Lower takes a tag line for content; higher suspects short pages."""
MAX_PLACEHOLDER_TAGS = 200
"""A spinner or a skeleton has fewer. An element with more is not searched to its end."""

SCRIPT = re.compile(r"<script\b([^<>]*+)>([^<]*+(?:<(?!/script)[^<]*+)*+)")
SOURCE = re.compile(r"""\ssrc\s*=\s*["']?([^\s"'?]+)""")
DRAWS = re.compile(
    r"inner(html|text)|textcontent|\.append|insertadjacent|replacechildren|attachshadow"
    r"|document\.write|\bfetch\(|xmlhttprequest|\bimport\b|\blocation\b"
)
LOADS = re.compile(r"\bfetch\(|xmlhttprequest|attachshadow|customelements|\.innerhtml\s*=")
ELEMENT = re.compile(r"<(main|article|div|section|[a-z]++-[a-z-]++)(\s[^<>]*+)?>")
MOUNT = re.compile(
    r"""(main|article|app-root|router-view|[a-z]+-app)\s"""
    r"""|.*\s(id=["']?_*(app|root|main|content|next|nuxt|gatsby)(["'\s]|$)|(ng|ui)-view)""",
    re.DOTALL,
)
SLOT = re.compile(
    r"""(?!.*(nav|menu|search|side|comment|icon|toggle|button))"""
    r"""(.*\sid=["']?)?[\w-]*(app|root|main|content|article|post|page|view|text|body|list)""",
    re.DOTALL,
)
TOKEN = re.compile(
    r"<!--.{0,500}?-->|<noscript.{0,999}?</noscript>|<(/?)([\w-]+)[^<>]*+>|[^<]+", re.S
)
PLACEHOLDER = re.compile(r"[\w\s]{0,40}(\.\.\.|…|&hellip;)|.{0,80}\b(loading|javascript)\b.{0,80}")
CONTENT_TAGS = ("a", "img", "iframe", "video", "audio", "form", "canvas", "object", "embed")


class Sign(Enum):
    NONE = auto()
    WEAK = auto()
    """It has no prose, and a place or a script for more."""
    STRONG = auto()
    """It is an empty shell, its main element is empty, or it has routes."""


def sign_of(url: str, content: bytes, found: Skim) -> Sign:
    has_routes = "#" in url or any(link.startswith(url + "#") for link in found.links)
    if not has_routes and sum(found.passages.values()) > MAX_FRAME_CHARACTERS:
        return Sign.NONE
    markup = markup_of(content)
    scripts = [
        script for script in SCRIPT.findall(markup) if "json" not in script[0].partition("src")[0]
    ]
    if not any(SOURCE.search(tag) or DRAWS.search(code) for tag, code in scripts):
        return Sign.NONE
    if found.shell or has_routes or has_empty(markup, MOUNT):
        return Sign.STRONG
    if max(found.passages.values(), default=0) > MAX_LABEL:
        return Sign.NONE
    is_open = any(LOADS.search(code) for _, code in scripts) or has_empty(markup, SLOT)
    return Sign.WEAK if is_open else Sign.NONE


def script_names(content: bytes) -> frozenset[str]:
    """Pages that load the same scripts are drawn in the same way."""
    sources = (SOURCE.search(tag) for tag, _ in SCRIPT.findall(markup_of(content)))
    return frozenset(source[1].rpartition("/")[2] for source in sources if source)


def markup_of(content: bytes) -> str:
    return content.lower().decode(errors="replace")


def has_empty(markup: str, kind: re.Pattern[str]) -> bool:
    return any(
        kind.match(f"{element[1]} {element[2] or ''}") and is_empty(markup, element)
        for element in ELEMENT.finditer(markup)
    )


def is_empty(markup: str, element: re.Match[str]) -> bool:
    """Whether this element holds nothing but a placeholder."""
    depth = 1
    for token in islice(TOKEN.finditer(markup, element.end()), MAX_PLACEHOLDER_TAGS):
        text = "" if token[0].startswith("<") else token[0].strip()
        if token[2] in CONTENT_TAGS or (text and not PLACEHOLDER.fullmatch(text)):
            return False
        if token[2] == element[1] and not (depth := depth + (-1 if token[1] else 1)):
            return True
    return False

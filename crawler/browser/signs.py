"""Telling from a page as it was served whether scripts may have more to say.

A sign only earns a page a trial. A false one costs a static site the start of a browser, and a
missing one costs the page its text.
"""

import re
from enum import Enum, auto
from itertools import islice

from hiersum.model.frontier import Preparse

MAX_FRAME_CHARACTERS = 2000
"""A page whose longest passages hold more is no mere frame of menus and notices around a gap.

Lower misses applications with a long footer; higher makes more static pages cost a search.
"""
MAX_LABEL = 120
"""A longer passage is prose. Lower takes a tag line for content; higher suspects short pages."""
MAX_PLACEHOLDER_TOKENS = 200
"""Tags and texts in a spinner or a skeleton. Lower misses some; higher slows a hostile page."""

# All of these are matched against markup in lower case.
SCRIPT = re.compile(r"<script\b([^<>]*+)>([^<]*+(?:<(?!/script)[^<]*+)*+)")
SOURCE = re.compile(r"""\ssrc\s*=\s*["']?([^\s"'?]+)""")
DATA_TYPE = re.compile(r"""\stype\s*=\s*["']?[\w/+]{0,20}json""")
ACTS = re.compile(
    r"inner(html|text)|textcontent|\.append|insertadjacent|replacechildren|attachshadow"
    r"|document\.write|\bfetch\(|xmlhttprequest|\bimport\b|\blocation\b"
)
FILLS = re.compile(r"\bfetch\(|xmlhttprequest|attachshadow|customelements|\.innerhtml\s*=")
CONTAINER = re.compile(
    r"<(main|[a-z]++-[a-z-]++|(?:div|section|article|ul|tbody)(?=[^<>]*?(?:\sid=|-view)))"
    r"(\s[^<>]{0,500}+)?>"
)
MOUNT = re.compile(
    r"^(main|app-root|router-view|[a-z]+-app)\s|\s(ng|ui)-view"
    r"""|\sid=["']?_*+(app|root|main|content|next|nuxt|gatsby)(["'\s]|$)"""
)
SLOT = re.compile(
    r"""(^|\sid=["']?)[\w-]{0,40}"""
    r"(app|main|content|article|post|page|view|text|body|list|product)"
)
FURNITURE = re.compile(r"nav|menu|search|side|comment|icon|toggle|button|modal")
TOKEN = re.compile(
    r"<!--.{0,500}?-->|<(noscript|script|style)\b.{0,999}?</\1>|<(/?)([\w-]++)[^<>]*+>|[^<]+",
    re.DOTALL,
)
PLACEHOLDER = re.compile(r"[\w\s]{0,40}(\.\.\.|…|&hellip;)|.{0,80}\b(loading|javascript)\b.{0,80}")
CONTENT_TAGS = ("a", "img", "iframe", "video", "audio", "form", "canvas", "object", "embed")


class Sign(Enum):
    NONE = auto()
    WEAK = auto()
    """Two of three hold: it has no prose, an empty place for some, and a script that fills one."""
    STRONG = auto()
    """It is an empty shell, its main element is empty, or it has routes."""


def sign_of(url: str, content: bytes, found: Preparse) -> Sign:
    has_routes = "#" in url or f"{url}#" in " ".join(found.links)
    if not has_routes and sum(found.passages.values()) > MAX_FRAME_CHARACTERS:
        return Sign.NONE
    markup = _markup_of(content)
    scripts = [(tag, code) for tag, code in SCRIPT.findall(markup) if not DATA_TYPE.search(tag)]
    if not any(SOURCE.search(tag) or ACTS.search(code) for tag, code in scripts):
        return Sign.NONE
    if found.shell or has_routes:
        return Sign.STRONG
    containers = [(f"{tag[1]} {tag[2] or ''}", tag) for tag in CONTAINER.finditer(markup)]
    if any(MOUNT.search(name) and _is_empty(tag) for name, tag in containers):
        return Sign.STRONG
    slots = (tag for name, tag in containers if SLOT.search(name) and not FURNITURE.search(name))
    has_filler = any(FILLS.search(code) for _, code in scripts)
    lacks_prose = max(found.passages.values(), default=0) <= MAX_LABEL
    if has_filler and lacks_prose:
        return Sign.WEAK
    return Sign.WEAK if (has_filler or lacks_prose) and any(map(_is_empty, slots)) else Sign.NONE


def script_names(content: bytes) -> frozenset[str]:
    """Pages that load the same scripts are rendered in the same way."""
    sources = (SOURCE.search(tag) for tag, _ in SCRIPT.findall(_markup_of(content)))
    return frozenset(source[1].rpartition("/")[2] for source in sources if source)


def _markup_of(content: bytes) -> str:
    return content.lower().decode(errors="replace")


def _is_empty(start: re.Match[str]) -> bool:
    """Whether the element with this start tag holds nothing but a placeholder."""
    depth = 1
    for token in islice(TOKEN.finditer(start.string, start.end()), MAX_PLACEHOLDER_TOKENS):
        _, is_end, name = token.groups()
        text = "" if token[0].startswith("<") else token[0].strip()
        if name in CONTENT_TAGS or (text and not PLACEHOLDER.fullmatch(text)):
            return False
        if name == start[1]:
            depth += -1 if is_end else 1
        if not depth:
            return True
    return False

"""From markup to a parser's events, once it says what styles and scripts would show."""

import gc
import html
import re
from functools import lru_cache
from typing import Any, TypeVar

from lxml import etree

from hiersum.read.formats.roles import STYLES, is_mere_style

Target = TypeVar("Target")
_STYLED_TEXT = re.compile(
    r'<(?:span|code|em|strong)(?: class="([^"]*+)"|)>([^<]*+)</(?:span|code|em|strong)>'
)
"""An empty alternative is matched faster than an optional group."""
_INLINE = ("span", "a", "b", "strong", "label", "small", "time")
_ABUTTING = re.compile(
    "</(?:" + "|".join(rf"{tag}(?<=(?:[^>“‘«]\w|.\d)</{tag})" for tag in _INLINE) + ")>"
    rf"(?=<((?:{'|'.join(_INLINE)})\b[^<>]*+)>([\w$£€].))"
)
"""The end of an element that another follows at once. A letter alone may be a drop cap."""
_UNIT = re.compile("(?!st|nd|rd|th)[a-z]")
_CLASS = re.compile(r"""\bclass=["']?([\w-]*)""")
_MASKED = re.compile(r"""<(a|span)\b[^<>]*?data-cfemail=["']?((?:[0-9a-f]{2})+)[^<>]*>[^<]*</\1>""")
_SHEET = re.compile(r"<style(?<!<noscript><style)(?![^<>]*print)[^<>]*+>([^<]*+)")
_ONE_CLASS = re.compile(r"\s*[a-z]*\.([\w-]+)\s*")
MAX_PASSES, CHARACTERS_PER_TAG = 3, 500
"""Styles within styles are taken off in passes, while they are this dense. More save nothing."""
MAX_RULES = 100
"""Rules of style sheets that are heeded. Each costs a pass over the page."""


def feed(markup: str, target: Target) -> Target:
    """Send an lxml parser target the events of a page as it is shown."""
    shown = _unstyled(_ABUTTING.sub(_parted, _with_sheets(unmasked(markup))))
    return send(encoded(shown), target)


def send(markup: bytes, target: Target) -> Target:
    """A tree would lose all that follows </html> or lies too deep; events lose nothing."""
    gc.collect(0)  # lxml's last parser is a cycle, and would keep its whole page.
    handlers: Any = target
    parser = etree.HTMLParser(target=handlers, encoding="utf-8", huge_tree=True)
    parser.feed(markup)
    parser.close()
    return target


def encoded(markup: str) -> bytes:
    return markup.encode(errors="replace").replace(b"\0", b"") or b" "


def unmasked(markup: str) -> str:
    """With the mail addresses that Cloudflare masks, as its script restores them."""
    return _MASKED.sub(_address, markup) if "data-cfemail" in markup else markup


def _address(mask: re.Match[str]) -> str:
    key, *code = bytes.fromhex(mask[2])
    return html.escape(bytes(byte ^ key for byte in code).decode(errors="replace"))


def _with_sheets(markup: str) -> str:
    """Where the page's own style sheet hides, strikes or raises a class, add one that says so."""
    styled = [each for sheet in _SHEET.findall(markup) for each in _styled_classes(sheet)]
    for name, effect in styled[:MAX_RULES]:
        if markup.count(name) > 1 and _is_named_once(name, markup):
            classes = rf"""class=["'](?:[^"']* )?{name}(?=[ "'])"""
            markup = re.sub(classes, rf"\g<0> {effect}", markup)
    return markup


@lru_cache(maxsize=64)
def _styled_classes(sheet: str) -> list[tuple[str, str]]:
    """Only what holds always: a class that has one rule, in no @media."""
    found = []
    for style in list(STYLES.finditer(sheet))[:MAX_RULES]:
        brace = sheet.rfind("{", 0, style.start())
        selectors = sheet[sheet.rfind("}", 0, brace) + 1 : brace].rpartition("*/")[2].split(",")
        names = [one[1] for one in map(_ONE_CLASS.fullmatch, selectors[:MAX_RULES]) if one]
        if names and sheet.count("{", 0, brace) == sheet.count("}", 0, brace):
            found += [(name, style.lastgroup or "") for name in names]
    return [(name, effect) for name, effect in found[:MAX_RULES] if _is_named_once(name, sheet)]


def _is_named_once(name: str, source: str) -> bool:
    """Another rule, or a script, may undo what the first does."""
    return len(re.findall(rf"\.{name}(?![\w-])", source)) == 1


def _parted(end: re.Match[str]) -> str:
    """Elements are set apart by their styles, as a price and "per month" are, or by a capital."""
    before = end.string[max(0, end.start() - 400) : end.start()]
    opening, _, text = before.rpartition("<")[2].partition(">")
    ours, theirs = (own[1] if (own := _CLASS.search(tag)) else "" for tag in (opening, end[1]))
    is_token = 0 < len(theirs) <= 3 or theirs.startswith("hljs")  # Of highlighted code.
    is_unlike = ours and theirs not in opening and not is_token
    is_new_word = end[2][0] in "$£€" or (end[2][0].isupper() and end[2][1].islower())
    is_new_word |= text[-1:].isdecimal() and not is_token and bool(_UNIT.match(end[2]))
    is_link = end[0] == "</a>" or end[1].startswith("a ")
    is_new_word |= is_link and (text[-1:] + end[2][0]).isdecimal()  # As in a list of pages.
    is_spaced = max(text[-1:], end[2][0]) < "\u3000"
    return f"{end[0]} " if is_spaced and (is_unlike or is_new_word) else end[0]


def _unstyled(markup: str) -> str:
    """Highlighted code has a tag around every word, and each would cost calls that do nothing."""
    for _ in range(MAX_PASSES):
        parts = _STYLED_TEXT.split(markup)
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

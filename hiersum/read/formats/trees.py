"""The two steps that need a page as a tree: the user's selectors, and streamed parts."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lxml import etree, html

from hiersum.read.formats.events import encoded
from hiersum.read.formats.parse import Selectors

EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
TWO_IDS = re.compile(r"""\(\s*["']([^"']{1,80})["']\s*,\s*["']([^"']{1,80})["']""")
MAX_STREAMED = 200
"""Streamed parts that are moved to their places. Each move costs time; later ones stay last."""


class Selection(NamedTuple):
    markup: str
    matched: tuple[str, ...]
    is_chosen: bool


def _tree_of(markup: str) -> html.HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(encoded(EARLY_END.sub("", markup)), parser)
    return html.Element("html") if root is None else root


def _markup_of(elements: Iterable[html.HtmlElement]) -> str:
    return "".join(
        f"<div>{html.tostring(e, encoding='unicode', with_tail=False)}</div>" for e in elements
    )


def select(markup: str, selectors: Selectors) -> Selection:
    """What is left of a page by --content and --drop. Where --content matches nothing, all is."""
    root = _tree_of(markup)
    found = {css: _compiled(css)(root) for css in (*selectors.content, *selectors.drop)}
    for css in selectors.drop:
        for element in found[css]:
            element.clear(keep_tail=True)
    chosen = {element for css in selectors.content for element in found[css]}
    parts, walk = [], etree.iterwalk(root, events=("start",))
    for _, element in walk if chosen else ():
        if element in chosen:
            parts.append(element)
            walk.skip_subtree()
    matched = tuple(css for css, elements in found.items() if elements)
    whole = "" if chosen else html.tostring(root, encoding="unicode")
    return Selection(whole or _markup_of(parts), matched, bool(chosen))


@lru_cache(maxsize=64)
def _compiled(css: str) -> etree.XPath:
    from cssselect import HTMLTranslator  # Few runs need it.

    return etree.XPath(HTMLTranslator().css_to_xpath(css))


def with_streams_in_place(markup: str) -> str:
    """Do what a streaming server's scripts would: put each late part where its placeholder is."""
    if "<template id=" not in markup or " hidden" not in markup:
        return markup
    root, moves = _tree_of(markup), 0
    by_id = {element.get("id"): element for element in root.xpath("//*[@id]")}
    calls = (ids for script in root.iter("script") for ids in TWO_IDS.findall(script.text or ""))
    for ids in list(calls):
        pair = [by_id[name] for name in ids if name in by_id]
        holder = next((element for element in pair if element.tag == "template"), None)
        part = next((element for element in pair if "hidden" in element.attrib), holder)
        if holder is None or part is None or part is holder or moves == MAX_STREAMED:
            continue
        if part not in holder.iterancestors():
            _fill(holder, part)
            moves += 1
    return html.tostring(root, encoding="unicode") if moves else markup


def _fill(holder: html.HtmlElement, part: html.HtmlElement) -> None:
    """What is shown while the part loads stands between its placeholder and a closing comment."""
    fallback: list[html.HtmlElement] = []
    for sibling in holder.itersiblings():
        if isinstance(sibling, html.HtmlComment) and sibling.text == "/$":
            holder.tail = None
            for element in fallback:
                element.tail = None
                element.drop_tree()
            break
        if sibling is part or sibling.tag == "template":
            break
        fallback.append(sibling)
    part.attrib.pop("hidden", None)
    part.tail = None
    holder.addprevious(part)

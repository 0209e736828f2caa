"""A blind copy of a site shows what is found from content alone.

It has the same prose and in-text links, but no navigation, tables of contents or section numbers,
and its file names mean nothing.
"""

import hashlib
from collections.abc import Container, Iterable

import lxml.html
from lxml.html import HtmlElement

from sites.pages import SECTION_NUMBER, target

MIN_WORDS = 30


def blind_name(page: str) -> str:
    return hashlib.sha256(page.encode()).hexdigest()[:10] + ".html"


def blind_content(root: HtmlElement, content_path: str, navigation_path: str) -> HtmlElement | None:
    """Strip a page of its navigation, and give its own content, or None if too little is left."""
    found: list[HtmlElement] = root.xpath(content_path)
    if not found:
        return None
    content = found[0]
    for element in content.xpath(f"{navigation_path} | .//script"):
        element.drop_tree()
    for element in content.xpath(".//h1|.//h2|.//h3|.//h4|.//a|.//h1/*|.//h2/*|.//h3/*"):
        element.text = SECTION_NUMBER.sub("", element.text or "")
        element.tail = SECTION_NUMBER.sub(" ", element.tail or "")
    return content if len(content.text_content().split()) >= MIN_WORDS else None


def blind_page(name: str, content: HtmlElement, kept: Container[str]) -> bytes:
    """The content as a page of its own, whose links lead to the blind names of the pages kept."""
    for element in content.iter("*"):
        href = element.get("href", "")
        for attribute in set(element.keys()) - {"class", "alt"}:
            del element.attrib[attribute]
        if element.tag == "a" and (linked := target(name, href)) and linked in kept:
            element.set("href", blind_name(linked))
        elif element.tag == "a" and href.startswith("http"):
            element.set("href", href)
    content.tag, content.tail = "body", None
    headings = content.xpath(".//h1|.//h2|.//h3")
    page = lxml.html.document_fromstring('<head><meta charset="utf-8"><title></title></head>')
    page.xpath("//title")[0].text = headings[0].text_content().strip() if headings else ""
    page.append(content)
    return lxml.html.tostring(page, encoding="utf-8", doctype="<!DOCTYPE html>")


def index_page(files: Iterable[str]) -> bytes:
    """A start page that leads to every file and says nothing about any."""
    links = "".join(f'<li><a href="{file}">{file}</a>' for file in sorted(files))
    return f"<title>Index</title><ul>{links}</ul>".encode()

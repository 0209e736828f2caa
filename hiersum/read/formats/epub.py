"""The reader of EPUB 2 and 3."""

import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from hiersum.decode import decode
from hiersum.model.content import Block, Metadata
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats.document import Document, day_in
from hiersum.read.formats.html import blocks_in
from hiersum.read.formats.package import Element, Package, path_from

EMPTY_ELEMENT = re.compile(r"<(a|iframe|script|style|title)\b([^<>]*)/>")
"""XHTML closes these, where HTML would leave them open to the end of the file."""
INNER_LINK = re.compile(r"""(\shref=["'])(?!https?://)[^"'#]*#?""")
"""The book's own files are no pages of the site, so a link to one leads within the page."""
SHEET = re.compile(r"""<link\b[^<>]*?\shref=["']([^"'<>]+\.css)["'][^<>]*>""")
SHIFT = re.compile(r"top: *(-)?0?\.\d+em;\s*vertical-align: *baseline")
"""How LibreOffice raises and lowers text."""


def document(body: Body) -> Document:
    package = Package(body.content)
    rootfile = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    book = package.xml(path)
    items = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    spine = [items.get(entry.get("idref")) for entry in book.iterfind("{*}spine/{*}itemref")]
    files = [_file_of(path, item) for item in spine if item is not None and not _is_contents(item)]
    # Fonts are often encrypted in a book whose text is not.
    locked = package.optional_xml("META-INF/encryption.xml").iter("{*}CipherReference")
    if not {unquote(each.get("URI", "")) for each in locked}.isdisjoint(files):
        raise NoPageError(Reason.ENCRYPTED)
    contents = [_file_of(path, item) for item in items.values() if _is_contents(item)]
    entries = _entries_in(package, contents[0]) if contents else {}
    blocks = [
        block
        for name in files
        for block in _section(body.url, _styled(package, name), entries.get(name, []))
    ]

    def stated(name: str) -> str:
        return book.findtext(f"{{*}}metadata//{{*}}{name}") or ""

    description = " ".join(block.text for block in blocks_in(body.url, stated("description")))
    return Document(blocks, stated("title"), Metadata(description or None, day_in(stated("date"))))


def _styled(package: Package, name: str) -> str:
    """A file with its style sheets in it, since books raise, strike and hide text by class."""

    def sheet(link: re.Match[str]) -> str:
        path = path_from(name, unquote(link[1]))
        rules = decode(package.read(path)) if path in package else ""
        rules = SHIFT.sub(lambda shift: f"vertical-align: {'super' if shift[1] else 'sub'}", rules)
        return f"<style>{rules.replace('<', '')}</style>"

    return SHEET.sub(sheet, decode(package.read(name)))


def _section(url: str, xhtml: str, entries: Sequence[Block]) -> list[Block]:
    """One file's blocks. Its entries in the contents give its level, and any heading it lacks."""
    markup = INNER_LINK.sub(r"\1#at-", EMPTY_ELEMENT.sub(r"<\1\2></\1>", xhtml))
    markup = markup.replace("</span><", "</span><wbr><")  # In a book, no style sets spans apart.
    blocks = [replace(block, anchor="") for block in blocks_in(url, markup)]
    if not (entries and entries[0].text and blocks):
        return blocks
    entry, headings = entries[0], [block for block in blocks if block.level]
    if not headings:
        return [entry, *blocks[blocks[0].text == entry.text :]]
    is_one_chapter = all(other.level > entry.level for other in entries[1:])

    def level(heading: Block) -> int:
        least = is_one_chapter and heading is not headings[0]
        return min(entry.level + max(heading.level - headings[0].level, least), 6)

    return [replace(block, level=level(block)) if block.level else block for block in blocks]


def _entries_in(package: Package, contents: str) -> dict[str, list[Block]]:
    """Each file's entries in an EPUB 3 navigation document, or in the NCX of EPUB 2."""
    try:
        root = package.xml(contents)
    except NoPageError:  # The text can be read without it.
        return {}
    entries = defaultdict(list)
    lists = root.find(".//{*}nav")  # Those after the first are of pages and landmarks.
    for link in (root if lists is None else lists).iter("{*}a", "{*}content"):
        if around := list(link.iterancestors("{*}li", "{*}navPoint")):
            file = unquote((link.get("href") or link.get("src", "")).partition("#")[0])
            label = around[0].findtext("{*}navLabel/{*}text") or "".join(link.itertext())
            entry = Block(plain(label), "heading", level=min(len(around), 6))
            entries[path_from(contents, file)].append(entry)
    return entries


def _is_contents(item: Element) -> bool:
    return "nav" in item.get("properties", "").split() or "dtbncx" in item.get("media-type", "")


def _file_of(path: str, item: Element) -> str:
    return path_from(path, unquote(item.get("href", "")))

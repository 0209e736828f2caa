"""From a page's markup events to its blocks and links."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from hiersum.model.content import Block, BlockKind, Cell, Crumb
from hiersum.plain import plain
from hiersum.text.readers.keys import block_key
from hiersum.text.readers.regions import Region, Role, role_of
from hiersum.urls import resolve

KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), "heading"),
    **dict.fromkeys(("ul", "ol", "dl"), "list"),
    **dict.fromkeys(("li", "dt", "dd"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("caption", "figcaption", "legend", "noframes"), "caption"),
    "blockquote": "quote",
    "pre": "code",
    "title": "title",
}
NESTING = frozenset({"ul", "ol", "dl", "table", "blockquote"})
EDGES = frozenset(
    "address article aside body center details dialog div fieldset figure footer form header hr"  # noqa: SIM905
    " main menu nav noscript p section table tr".split()
) | frozenset(KINDS)
UNREAD = frozenset({"script", "style", "template", "svg", "select", "textarea", "iframe", "rt"})
NOTED = frozenset({"a", "base", "br", "html", "img", "link", "meta"})
RELATING = frozenset({"accesskey", "hreflang", "rel"})
MAX_NEST = 8
NO_DIGITS = str.maketrans("", "", "0123456789")
LINKED_SHARE = 0.8
LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class Element(Struct, gc=False):
    """An open block element."""

    kind: BlockKind
    place: int
    nest: tuple[int, ...]
    role: Role | None
    first_block: int
    level: int = 0
    count: int = -1
    cell: Cell | None = None
    table: list[int] | None = None


class Anchor(Struct, gc=False):
    """An open link."""

    href: str
    first_piece: int


class BlockParser:
    """An lxml parser target."""

    def __init__(self, url: str) -> None:
        self.url = self.base = url
        self.blocks: list[Block] = []
        self.regions: list[Region] = []
        self.links: dict[str, str] = {}
        self.crumbs: list[Crumb] = []
        self.up: str | None = None
        self.translations: list[str] = []
        self.language = self.site_name = ""

        self.open = [Element("paragraph", 0, (), None, 0)]
        self.anchor: Anchor | None = None
        self.unread: list[int] = []
        self.open_breadcrumbs = self.nests = self.link_length = self.line = 0
        self.pieces: list[str] = []
        self.block_links: list[str] = []
        self.link_texts: list[str] = []
        self.marker = self.fragment = ""
        self.data = self.pieces.append

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in UNREAD:
            self.unread.append(len(self.pieces))
        elif self.unread:
            return
        elif tag in EDGES:
            self.open_element(tag, attributes)
        elif tag in NOTED:
            self.note(tag, attributes)

    def end(self, tag: str) -> None:
        if tag in UNREAD:
            del self.pieces[self.unread.pop() :]
        elif self.unread:
            return
        elif tag in EDGES:
            self.close_element()
        elif tag == "a":
            self.close_anchor()

    def close(self) -> None:
        self.end_block()

    def open_element(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.end_block()
        parent = self.open[-1]
        nest = parent.nest
        if tag in NESTING and len(nest) < MAX_NEST:
            self.nests += 1
            nest = (*nest, self.nests)
        role, step = meaning(tag, *attributes.items()) if attributes else meaning(tag)
        if role == "breadcrumbs":
            self.open_breadcrumbs += 1
        kind, place = KINDS.get(tag, parent.kind), zlib.crc32(step, parent.place)
        element = Element(
            kind, place, nest, role, len(self.blocks), 0, -1, parent.cell, parent.table
        )
        self.open.append(element)
        self.fragment = attributes.get("id") or self.fragment
        if kind == "heading":
            element.level = int(tag[1]) if tag[1:].isdigit() else parent.level or 4
        if tag == "ol":
            element.count = 0
        elif tag == "li":
            parent.count += parent.count >= 0
            self.marker = f"{parent.count}." if parent.count >= 0 else "-"
        elif tag == "table":
            element.table = [self.nests, -1, -1]
        elif (table := parent.table) and tag == "tr":
            table[1:] = table[1] + 1, -1
        elif table and tag in ("td", "th"):
            table[2] += 1
            element.cell = Cell(table[0], table[1], table[2], tag == "th")

    def close_element(self) -> None:
        self.end_block()
        element = self.open.pop()
        if element.role:
            self.open_breadcrumbs -= element.role == "breadcrumbs"
            self.regions.append(Region(element.role, element.first_block, len(self.blocks)))

    def note(self, tag: str, attributes: Mapping[str, str]) -> None:
        get = attributes.get
        if tag in ("a", "link") and (href := get("href")) is not None:
            if not RELATING.isdisjoint(attributes):
                self.note_relation(href, attributes)
            if tag == "a":
                self.anchor = Anchor(href, len(self.pieces))
        elif tag == "br":
            self.break_line()
        elif tag == "img" and LETTER_OR_DIGIT.search(alt := plain(get("alt", ""))):
            place = self.open[-1].place
            key = block_key(alt, "caption", place)
            self.blocks.append(Block(alt, "caption", place, key, linked=bool(self.anchor)))
        elif tag == "base" and self.base == self.url:
            self.base = resolve(self.url, get("href", "")) or self.url
        elif tag == "html":
            self.language = self.language or get("lang") or get("xml:lang") or ""
        elif tag == "meta" and get("property") == "og:site_name":
            self.site_name = plain(get("content", ""))

    def break_line(self) -> None:
        """Two breaks in a row are how older pages end a paragraph."""
        if self.line and not "".join(self.pieces[self.line :]).strip():
            self.end_block()
        else:
            self.data(" ")
            self.line = len(self.pieces)

    def note_relation(self, href: str, attributes: Mapping[str, str]) -> None:
        relations = attributes.get("rel", "").lower().split()
        if "up" in relations or attributes.get("accesskey") in ("u", "U"):
            self.up = self.up or resolve(self.base, href)
        if "hreflang" in attributes and (translation := resolve(self.base, href)):
            self.translations.append(translation)

    def close_anchor(self) -> None:
        if anchor := self.anchor:
            self.count_anchor(anchor)
            self.anchor = None

    def count_anchor(self, anchor: Anchor) -> None:
        text = "".join(self.pieces[anchor.first_piece :]).strip()
        if "#" in anchor.href and len(text) == 1 and not text.isalnum():
            del self.pieces[anchor.first_piece :]  # A permalink mark.
            return
        self.link_length += len(text)
        within_page = anchor.href.startswith("#") and len(anchor.href) > 1
        if not within_page and (target := resolve(self.base, anchor.href)):
            self.links[target] = self.links.get(target) or plain(text)
            if text:
                self.block_links.append(target)
                self.link_texts.append(plain(text))
            if text and self.open_breadcrumbs:
                self.crumbs.append(Crumb(target, plain(text)))

    def end_block(self) -> None:
        if not self.pieces:
            return
        if self.anchor:  # A link around several blocks counts in each.
            self.count_anchor(self.anchor)
            self.anchor.first_piece = 0
        raw = "".join(self.pieces)
        self.pieces.clear()
        if not raw.isspace() and LETTER_OR_DIGIT.search(raw):
            element, text = self.open[-1], plain(raw)
            kind, place, nest = element.kind, element.place, element.nest
            linked = self.link_length >= LINKED_SHARE * len(text) and kind != "heading"
            key = block_key(text, kind, place)
            self.blocks.append(
                Block(
                    text,
                    kind,
                    place,
                    key,
                    nest,
                    tuple(self.block_links),
                    linked,
                    False,
                    tuple(self.link_texts),
                    element.level,
                    self.fragment,
                    self.marker,
                    raw.strip("\n") if kind == "code" else "",
                    element.cell,
                )
            )
            self.marker = self.fragment = ""
        self.link_length = self.line = 0
        self.block_links.clear()
        self.link_texts.clear()


@lru_cache(maxsize=4096)
def meaning(tag: str, *pairs: tuple[str, str]) -> tuple[Role | None, bytes]:
    """An element's role, and what it adds to a place."""
    attributes = dict(pairs)
    # Later classes, and digits, tend to vary from page to page.
    name = attributes.get("class", "").strip().partition(" ")[0].translate(NO_DIGITS)
    return role_of(tag, attributes), f"{tag}.{name}".encode()

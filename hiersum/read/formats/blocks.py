"""From a page's markup events to its blocks, and the regions that hold them."""

import re
import zlib
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hiersum.language.figures import PRICE
from hiersum.model.content import Block, BlockKind, Cell
from hiersum.plain import UNSAFE, plain
from hiersum.read.formats.head import Head
from hiersum.read.formats.inline import LETTER_OR_DIGIT, Closer, InlineParser, Link, Start
from hiersum.read.formats.keys import block_key
from hiersum.read.formats.line import readable
from hiersum.read.formats.lists import Numbering
from hiersum.read.formats.parse import Note, Region
from hiersum.read.formats.roles import MAX_NAMES, Meaning, is_toggle, meaning_of, named
from hiersum.read.formats.tables import Table
from hiersum.read.formats.tags import EDGES, HEEDED, KINDS, LEVELS, NESTING, STRUCTURING, UNREAD

POST_CLASS = re.compile(r"(?<!\S)(?:hentry|type-[a-z]+|post)(?!\S)")
CATEGORY_CLASS = re.compile(r"(?<!\S)(?:category|product_cat)-([^\W\d][\w-]*)")
"""Where WordPress puts a post's categories, even if its theme shows none."""
FIGURE = re.compile(r"\d[\d.,]*")
NO_ATTRIBUTES: dict[str, str] = {}
"""lxml's own empty mapping is slow to ask."""
MAX_NEST = 8
"""Lists within lists that are told apart. More, and each block of a deep page grows with it."""
MAX_MARKER = 40
"""Characters of a label that an item gives itself, such as "Article 12.3"."""
LINKED_SHARE = 0.8
"""Of a block's text, for it to be a mere link. Lower, and a sentence with a long link is one."""


class Element(Struct, gc=False):
    """An open block element."""

    meaning: Meaning
    kind: BlockKind
    place: int
    nest: tuple[int, ...]
    level: int
    table: Table | None
    cell: Cell | None
    first_block: int
    controls: int
    fields: int
    tag: str = ""
    numbering: Numbering | None = None
    is_hidden: bool = False
    last_shown: int = 0
    """The place of its latest child that has a class and is not hidden."""
    hinted: Start | None = None


class BlockParser(InlineParser):
    """An lxml parser target."""

    def __init__(self, head: Head, markup: str) -> None:
        super().__init__(head, markup)
        self.regions: list[Region] = []
        self.open = [Element(named("body", "", ""), "paragraph", 0, (), 0, None, None, 0, 0, 0)]
        self.closers: list[Closer] = []
        self.hidden: list[tuple[Region, int]] = []
        """Each with the number of the next opener."""
        self.marker = self.sign = ""
        self.nests = self.level = self.last_break = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        closer: Closer = None
        if self.is_unread:
            pass
        elif self.formula and tag not in UNREAD:
            closer = self.open_formula(tag)
        elif tag == "p" and not attributes:  # The commonest element is only a pair of edges.
            closer = self.end_block, None
            if self.pieces:
                self.end_block()
        elif tag in EDGES:
            closer = self.open_element(tag, attributes or NO_ATTRIBUTES)
        elif tag == "a":
            closer = self.open_link(attributes)
        elif tag in HEEDED:
            closer = self.heed(tag, attributes)
        elif attributes:
            closer = self.open_span(tag, attributes)
        self.closers.append(closer)

    def end(self, tag: str) -> None:
        if self.closers and (closer := self.closers.pop()):
            closer[0](closer[1])

    def close(self) -> None:
        self.end_block()
        # A button such as "Show more" may follow what it shows.
        self.regions[:0] = [r for r, n in self.hidden if self.openers[n : n + 1] != [r.end]]

    def heed(self, tag: str, attributes: Mapping[str, str]) -> Closer:
        if tag in UNREAD and "shadowrootmode" not in attributes:
            self.fields += tag == "textarea"
            if tag == "select":
                self.note_control()
            return self.skip(attributes.get("type", "").strip().lower() if tag == "script" else tag)
        if tag == "br":
            self.break_line()
        elif tag == "img":
            self.note_image(attributes)
        elif tag == "input":
            self.note_field(attributes)
        elif tag == "math":
            return self.open_formula(tag)
        elif tag in ("base", "html", "link", "meta"):
            self.head.note(tag, attributes)
        else:
            return self.open_span(tag, attributes)
        return None

    def break_line(self) -> None:
        """Two breaks in a row are how older pages end a paragraph."""
        is_second = self.last_break and not self.line.since(self.last_break).strip()
        if is_second and self.open[-1].kind != "code":
            self.end_block()
        else:
            self.data("\n")
            self.last_break = len(self.pieces)

    def open_element(self, tag: str, attributes: Mapping[str, str]) -> Closer:
        parent = self.open[-1]
        if parent.kind == "code" and tag == "div":  # A highlighter's line.
            return self.end_code_line, None
        if self.pieces:
            self.end_block()
        classes = attributes.get("class", "")
        is_plain = len(attributes) == bool(classes)
        meaning = named(tag, classes, "") if is_plain else meaning_of(tag, attributes)
        self.place = zlib.crc32(meaning.step, parent.place)
        element = Element(
            meaning, KINDS.get(tag, parent.kind), self.place, parent.nest, parent.level,
            parent.table, parent.cell, len(self.blocks), self.controls, self.fields, tag,
        )  # fmt: skip
        if tag in STRUCTURING:
            self.structure(element, parent, attributes)
        if attributes:
            self.fragment = attributes.get("id") or self.fragment
            if meaning.hint:
                element.hinted = self.here(meaning)
            if "cat" in classes and POST_CLASS.search(classes):
                slugs = CATEGORY_CLASS.findall(classes[:MAX_NAMES])
                self.notes += [Note("class", len(self.blocks), s.replace("-", " ")) for s in slugs]
            if not is_plain and ("onclick" in attributes or is_toggle(attributes)):
                self.note_control()
            if meaning.effect == "hidden":
                is_tab = tag != "p" and self.place == parent.last_shown
                element.is_hidden = not (
                    is_tab or self.is_folded(attributes) or self.follows_opener()
                )
            elif classes:
                parent.last_shown = self.place
        self.open.append(element)
        if meaning.effect == "struck":
            self.is_unread = True
        return self.close_element, element

    def follows_opener(self) -> bool:
        """Whether a button, a question or the element around it could show what begins here."""
        before = self.blocks[-1].text if self.blocks else ""
        near = [e for e in self.open[-2:] if e.tag not in ("", "body")]
        if near[1:] and near[0].meaning.role in ("main", "article"):
            del near[0]
        start = min([len(self.blocks) - 1, *(e.first_block for e in near)])
        return (
            before.endswith(("?", "？"))
            or any(opener >= start for opener in self.openers[-1:])
            or any(e.meaning.is_fold for e in near)
        )

    def end_code_line(self, _: None) -> None:
        if self.pieces and not self.pieces[-1].endswith("\n"):
            self.data("\n")

    def structure(self, element: Element, parent: Element, attributes: Mapping[str, str]) -> None:
        """Give an element its place in the page's headings, lists and tables."""
        tag, table = element.tag, parent.table
        if tag == "li":
            marker = parent.numbering and parent.numbering.marker(attributes, len(self.blocks))
            if "data-marker" in attributes:  # A document's label that HTML cannot say, as "1.2".
                marker = plain(attributes["data-marker"])[:MAX_MARKER]
            self.marker = marker or "-"
        elif tag in NESTING:
            self.nests += 1
            element.nest = (*parent.nest, self.nests)[:MAX_NEST]
            if tag == "ol":
                element.numbering = Numbering(attributes)
            elif tag == "table":
                element.table = Table(self.nests, attributes.get("role") == "presentation")
                element.cell = None
        elif element.kind == "heading" and tag in KINDS:
            self.level = LEVELS.get(tag, self.level)
            element.level = LEVELS.get(tag, min(self.level + 1, len(LEVELS)))
            self.in_heading = True
        elif tag == "pre":
            self.in_code = True
        elif tag == "body":
            self.head.classes = attributes.get("class", "")
        elif table and tag == "tr":
            table.next_row()
        elif table and tag in ("td", "th"):
            element.cell = table.next_cell(tag == "th", attributes)
        elif table:
            table.in_head = tag == "thead"
        if table and not table.has_headers and tag in ("table", "h1", "h2", "h3"):
            table.is_layout = True

    def close_element(self, element: Element) -> None:
        effect = element.meaning.effect
        if effect == "struck":
            self.close_unread(("", 0))
        elif effect == "initial":
            self.line.apply(effect, 0)
        if self.pieces:
            self.end_block()
        self.open.pop()
        self.place = self.open[-1].place
        start, end, role = element.first_block, len(self.blocks), element.meaning.role
        if element.tag in STRUCTURING:
            self.in_heading = self.in_code = False
            self.marker = self.marker if element.tag != "li" else ""
            if element.tag == "table" and element.table:
                element.table.close(self.blocks)
            elif element.numbering:
                element.numbering.close(self.blocks)
        if element.hinted:
            self.note_hint(element.hinted)
        if effect == "hidden":
            role = role or "folded"
            if element.is_hidden and end > start:
                self.hidden.append((Region(start, end, "hidden"), len(self.openers)))
        if end == start:
            self.fragment = ""
        elif (has_field := self.fields > element.fields) or role or end > start + 1:
            if role in ("aside", "boilerplate") and self.is_own_foot(element):
                role = ""
            region = Region(start, end, role, self.controls > element.controls, has_field)
            if not self.regions or region != self.regions[-1]:
                self.regions.append(region)

    def is_own_foot(self, element: Element) -> bool:
        """Whether it only ends a quotation with its source, or a card with its price."""
        if element.tag == "footer" and element.kind in ("quote", "caption"):
            return True
        is_short = len(self.blocks) - element.first_block <= 2 and b"foot" in element.meaning.step
        return is_short and any(PRICE.search(b.text) for b in self.blocks[element.first_block :])

    def end_block(self, _: None = None) -> None:
        if not self.line.is_plain and self.line.is_initial():
            return
        if self.anchor:  # A link around several blocks counts in each.
            self.count_link(self.anchor, goes_on=True)
        line, raw = self.line, "".join(self.pieces)
        self.pieces.clear()
        line.number += 1
        self.last_break = 0
        if raw and not raw.isspace():
            if not line.is_plain:
                raw = line.finished(raw, has_opener=self.openers[-1:] == [len(self.blocks)])
            self.add_block(raw)
            self.link_length, self.line_links = 0, len(self.links)

    def add_block(self, raw: str) -> None:
        element, text = self.open[-1], readable(raw)
        if not (text[:1].isalnum() or LETTER_OR_DIGIT.search(text) or (text and _is_data(element))):
            self.note_sign(text)
            return
        if self.sign:
            text, self.sign = self.sign * text[0].isdecimal() + text, ""
        kind, place = element.kind, element.place
        urls: tuple[str, ...] = ()
        words: tuple[str, ...] = ()
        linked = False
        if self.link_length:
            urls, words = _targets_and_words(self.links[self.line_links :])
            linked = self.link_length >= LINKED_SHARE * len(text)
            if linked and kind == "heading":
                linked = bool(urls) and not self.head.is_own(urls[0])
        if element.table:
            element.table.members.append(len(self.blocks))
        level = element.level if kind == "heading" else 0
        code = _code_of(raw) if kind == "code" else ""
        self.blocks.append(
            Block(
                text, kind, place, block_key(text, kind, place), element.nest, urls, linked, False,
                words, level, self.fragment, self.marker, code, element.cell,
            )
        )  # fmt: skip
        self.fragment = self.marker = ""

    def note_sign(self, text: str) -> None:
        """A currency's sign in an element of its own goes with the figure before or after it."""
        if len(text) != 1 or not PRICE.match(f"{text}0"):
            return
        if text != "$" and self.blocks and FIGURE.fullmatch((last := self.blocks[-1]).text):
            price = f"{last.text} {text}"
            self.blocks[-1] = replace(last, text=price, key=block_key(price, last.kind, last.place))
        else:
            self.sign = text


def _targets_and_words(links: list[Link]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Of those links that have words."""
    if len(links) == 1 and links[0].text:  # As in every menu and index.
        return (links[0].url,), (links[0].text,)
    worded = [link for link in links if link.text]
    return tuple([link.url for link in worded]), tuple([link.text for link in worded])


def _is_data(element: Element) -> bool:
    """Whether signs alone say something here, as a tick in a table does."""
    return element.kind == "code" or bool(element.table and element.table.has_headers)


def _code_of(raw: str) -> str:
    return UNSAFE.sub("", raw).strip("\n").rstrip()

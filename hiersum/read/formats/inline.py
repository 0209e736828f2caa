"""The half of the HTML parser that reads what stands within a block: words, links and pictures."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal
from unicodedata import normalize

from msgspec import Struct

from hiersum.language.cues import cue_pattern
from hiersum.model.content import Block
from hiersum.read.formats.formulas import MAX_DEPTH, formula
from hiersum.read.formats.head import Head
from hiersum.read.formats.keys import block_key
from hiersum.read.formats.line import Line, readable
from hiersum.read.formats.lists import number_in
from hiersum.read.formats.parse import Note
from hiersum.read.formats.roles import FOLD, Hint, Meaning, is_toggle, meaning_of, named

Closer = tuple[Callable[[Any], None], Any] | None
"""What to call when an element ends, and with what."""

LETTER_OR_DIGIT = re.compile(r"[^\W_]")
RELATIONS: tuple[Hint, ...] = ("category", "tag", "author")
LINK_ATTRIBUTES = frozenset({"href", "class", "title", "target"})
"""A link with no others has no relation to the page, and opens no fold."""
MARKING = ("raised", "note")
MAX_MARK = 40
"""Characters of a footnote's mark, such as "[1, 2, 3]". Longer links are not looked at."""
ORNAMENT = re.compile(r"icon|emoji|avatar|smiley|logo", re.IGNORECASE)
FORMULA = re.compile(r"math|latex|equation", re.IGNORECASE)
FILE_NAME = re.compile(
    r"\S*\.(?:png|jpe?g|gif|svg|webp)|(?:img|dsc|image)?[_ -]?\d*", re.IGNORECASE
)
TEXT_FIELDS = frozenset({"", "text", "search", "email"})
MAX_ICON_WIDTH = 48
"""In pixels. Wider, and thumbnails lose their descriptions; narrower, and icons' names are text."""
MAX_NOTED_BLOCKS, MAX_NOTED_TEXT = 40, 250
"""The size of a list of tags, and of a date's line. Larger, and a class on a whole post counts."""
MAX_OPEN_SPANS = 12
"""Inline elements within each other that are heeded. More, and deep nesting costs its square."""
MENTIONS = (
    "#",
    *(start + quote for start in ("(", ",", ", ", "controls=", "target=") for quote in "'\""),
)
"""What stands before an id where a link, a button or a script names it."""
MAX_SOUGHT = 200
"""Hidden elements whose ids are sought in the page. Each costs a pass; later ones are read."""


class Link(Struct, gc=False):
    url: str
    text: str
    block: int


class Anchor(Struct, gc=False):
    """An open link."""

    meaning: Meaning
    href: str
    line: int
    piece: int


class Start(Struct, gc=False):
    """How far the page had been read when an element began."""

    meaning: Meaning
    line: int
    piece: int
    block: int
    link: int
    formulas: int
    value: str
    """What it gives for machines, as <time> does."""


class InlineParser:
    def __init__(self, head: Head, markup: str) -> None:
        self.head, self.markup = head, markup
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        self.notes: list[Note] = []
        self.alts: set[str] = set()
        self.line = Line()
        self.pieces = self.line.pieces
        self.data = self.pieces.append  # The most frequent event runs no Python.
        self.anchor: Anchor | None = None
        self.resolve = cache(head.resolve)  # Most pages link to each target several times.
        self.fragment = ""
        self.place = self.link_length = self.line_links = 0
        self.formulas = self.fields = self.spans = self.sought = 0
        self.controls = 0
        self.openers: list[int] = []
        """For each control that may show hidden text, the block that it stands in or before."""
        self.formula: list[list[str]] = []
        """For each open element of MathML, the texts of its children."""
        self.in_heading = self.in_code = self.is_unread = False
        self.raised = (-1, -1)
        """The line and piece at which the latest superscript began."""

    def here(self, meaning: Meaning, value: str = "") -> Start:
        piece, block, link = len(self.pieces), len(self.blocks), len(self.links)
        return Start(meaning, self.line.number, piece, block, link, self.formulas, value)

    def note_control(self, may_open: bool = True) -> None:
        self.controls += 1
        if may_open:
            self.openers.append(len(self.blocks))

    def is_folded(self, attributes: Mapping[str, str]) -> bool:
        """Whether a hidden element says that it opens, or something in the page names it."""
        if FOLD.search(str(dict(attributes)).lower()):
            return True
        if not (name := attributes.get("id")):
            return False
        self.sought += 1
        return self.sought > MAX_SOUGHT or any(
            before.endswith(MENTIONS) for before in self.markup.split(name)[:-1]
        )

    def skip(self, name: str = "") -> Closer:
        """Leave out all that the element holds."""
        self.is_unread = True
        return self.close_unread, (name, len(self.pieces))

    def close_unread(self, opened: tuple[str, int]) -> None:
        name, start = opened
        if name == "title" and self.head.title is None:
            self.head.title = readable("".join(self.pieces[start:]))
        elif name.startswith("application/ld+json"):
            self.head.json_ld.append("".join(self.pieces[start:]))
        del self.pieces[start:]
        self.is_unread = False

    def open_formula(self, tag: str) -> Closer:
        self.formulas += 1
        if len(self.formula) == MAX_DEPTH:
            return None
        self.formula.append([])
        return self.close_formula, (tag, len(self.pieces))

    def close_formula(self, opened: tuple[str, int]) -> None:
        (tag, start), parts = opened, self.formula.pop()
        text = formula(tag, parts) if parts else "".join(self.pieces[start:])
        self.pieces[start:] = [text]
        if self.formula:
            self.formula[-1].append(text)

    def open_span(self, tag: str, attributes: Mapping[str, str]) -> Closer:
        meaning = meaning_of(tag, attributes)
        if not self.fragment and "id" in attributes:
            self.fragment = attributes["id"]
        if meaning.effect == "struck":
            return self.skip()
        if tag == "button" or "onclick" in attributes:
            self.note_control(may_open=attributes.get("type") not in ("submit", "reset"))
        if tag == "button":
            self.data("" if self.in_code else " ")
            if self.in_heading or is_toggle(attributes):
                return self.data, " "
        elif meaning.effect in MARKING:
            self.raised = self.line.number, len(self.pieces)
        elif meaning.effect == "hidden" and self.is_folded(attributes):
            meaning = meaning._replace(effect="folded")
        elif tag == "time":
            hint = "published" if "pubdate" in attributes else meaning.hint
            hint = hint if hint in ("published", "modified") else "time"
            meaning = meaning._replace(hint=hint)
        if self.spans > MAX_OPEN_SPANS or not (meaning.effect or meaning.hint):
            return None
        self.spans += 1
        value = attributes.get("datetime") or attributes.get("content", "")
        return self.close_span, self.here(meaning, value)

    def close_span(self, start: Start) -> None:
        self.spans -= 1
        if start.meaning.hint:
            self.note_hint(start)
        is_within_line = start.line == self.line.number
        if start.meaning.effect == "button" and is_within_line and not self.in_code:
            self.close_button(start.piece)
        elif start.meaning.effect and is_within_line and start.formulas == self.formulas:
            self.line.apply(start.meaning.effect, start.piece)
            if len(self.pieces) <= start.piece:
                for link in self.links[start.link :]:
                    self.link_length -= len(link.text)
                    link.text = ""

    def close_button(self, first: int) -> None:
        """After a sentence it is no part of it. Elsewhere it counts as a link does."""
        label = self.line.since(first).strip()
        if cue_pattern("read.sending").match(label) and self.openers[-1:] == [len(self.blocks)]:
            self.openers.pop()
        if self.line.before(first).rstrip().endswith((".", "!", "?", "…", "。")):
            del self.pieces[first:]
        else:
            self.link_length += len(label)
            self.data(" ")

    def open_link(self, attributes: Mapping[str, str]) -> Closer:
        if (href := attributes.get("href")) is None:
            if "onclick" in attributes:
                self.note_control()
            self.fragment = self.fragment or attributes.get("id") or attributes.get("name", "")
            return None
        meaning = named("a", attributes.get("class", ""), "")
        if not LINK_ATTRIBUTES.issuperset(attributes):
            if href.startswith(("#", "javascript:")) and is_toggle(attributes):
                self.note_control()
                return None
            meaning = meaning_of("a", attributes)
            if meaning.effect == "hidden" and not self.is_folded(attributes):
                return self.skip()
            self.head.note_relation(href, attributes)
            relations = attributes.get("rel", "").lower().split()
            if hint := next((hint for hint in RELATIONS if hint in relations), None):
                meaning = meaning._replace(hint=hint)
        if meaning.effect == "struck":
            return self.skip()
        self.anchor = anchor = Anchor(meaning, href, self.line.number, len(self.pieces))
        return self.count_link, anchor

    def count_link(self, anchor: Anchor, goes_on: bool = False) -> None:
        if anchor is not self.anchor:  # Another began within it.
            return
        self.anchor = anchor if goes_on else None
        first = anchor.piece if anchor.line == self.line.number else 0
        text = "".join(self.pieces[first:]).strip()
        page, is_anchored, fragment = anchor.href.partition("#")
        if is_anchored and len(text) == 1 and not text.isalnum():
            del self.pieces[first:]  # A permalink, or the way back from a note.
            return
        if is_anchored and first and len(text) <= MAX_MARK and self.is_mark(anchor, first, text):
            return
        self.link_length += len(text)
        if fragment.startswith(("/", "!")):  # A script's route.
            page = anchor.href
        url = self.resolve(page) if page or not is_anchored else None
        if url:
            self.links.append(Link(url, readable(text), len(self.blocks)))
        elif anchor.href == "#" or page.startswith("javascript:"):
            self.note_control()
        if (hint := anchor.meaning.hint) and (url or hint in RELATIONS):
            target = (hint in RELATIONS and url) or ""
            self.notes.append(Note(hint, len(self.blocks), readable(text), target))

    def is_mark(self, anchor: Anchor, first: int, text: str) -> bool:
        """Set off a footnote's mark, if this is one."""
        is_raised = self.raised == (self.line.number, first) or anchor.meaning.effect in MARKING
        is_bracketed = anchor.href[0] == "#" and text.startswith("[")
        is_attached = text.isdecimal() and self.line.before(first)[-1:].isalpha()
        if not (is_raised or is_bracketed or is_attached):
            return False
        return self.line.mark(first, normalize("NFKC", text))

    def note_hint(self, start: Start) -> None:
        """Keep what an element names as the page's category, tag, author or date."""
        hint, blocks = start.meaning.hint, len(self.blocks) - start.block
        if max(blocks, len(self.links) - start.link) > MAX_NOTED_BLOCKS:
            return
        if hint in RELATIONS:
            links = self.links[start.link :]
            self.notes += [Note(hint, link.block, link.text, link.url) for link in links]
        elif start.value:
            self.notes.append(Note(hint, start.block, start.value))
        else:
            texts = [block.text[:MAX_NOTED_TEXT] for block in self.blocks[start.block :]]
            texts.append(self.line.since(start.piece if start.line == self.line.number else 0))
            if len(text := " ".join(texts).strip()) < MAX_NOTED_TEXT:
                self.notes.append(Note(hint, start.block, readable(text)))

    def note_image(self, attributes: Mapping[str, str]) -> None:
        get = attributes.get
        alt, classes = readable(get("alt", "")), get("class", "")
        if get("aria-hidden") == "true" or ORNAMENT.search(classes):
            return
        if FORMULA.search(classes):
            self.data(alt)
            return
        width = get("width", "")
        if "%" not in width and number_in(width, MAX_ICON_WIDTH + 1) <= MAX_ICON_WIDTH:
            return
        self.note_widget("picture", get("src", ""))
        is_in_sentence = LETTER_OR_DIGIT.search(self.line.before(len(self.pieces)))
        is_new = alt not in self.alts and not FILE_NAME.fullmatch(alt)
        if is_new and not is_in_sentence and LETTER_OR_DIGIT.search(alt):
            self.alts.add(alt)
            key = block_key(alt, "caption", self.place)
            self.blocks.append(Block(alt, "caption", self.place, key, linked=bool(self.anchor)))

    def note_field(self, attributes: Mapping[str, str]) -> None:
        kind = attributes.get("type", "").lower()
        if kind != "hidden":
            self.note_control(may_open=kind in ("button", "checkbox", "radio"))
        if kind == "password" or kind in TEXT_FIELDS:
            self.fields += 1
            name = attributes.get("name", "")
            self.note_widget("password" if kind == "password" else "field", name)

    def note_widget(self, kind: Literal["picture", "password", "field"], name: str) -> None:
        """Its key tells whether it is the page's own, or the template's."""
        key = block_key(f"{kind} {name.rpartition('/')[2]}", "heading", self.place)
        self.notes.append(Note(kind, len(self.blocks), key=key))

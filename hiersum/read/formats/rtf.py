"""The reader of Rich Text Format (version 1.9.1). No maintained library turns it into HTML."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise

from lxml import etree

from hiersum.model.crawl import Body
from hiersum.read.formats.document import Document, paired
from hiersum.read.formats.html import blocks_in
from hiersum.read.formats.markup import (
    HYPERLINK,
    STYLE_TAGS,
    Look,
    Notes,
    cell,
    heading_tag,
    is_shifted_figure,
    linked,
    paragraph,
    seamless,
    tagged,
)
from hiersum.read.formats.omml import mathml
from hiersum.read.formats.package import Element
from hiersum.read.formats.rtf_syntax import Group, Word, parse

UNREAD = re.compile(
    "(?:head|foot)er[lrf]?|(?:color|font|file|rev)tbl|list(?:override)?table|stylesheet|info|pict"
    "|nonshppict|shprslt|sp|nonesttables|annotation|xe|tcn?|pn|fldinst|a?ftn(?:sepc?|cn)|NeXTGraphic"
)
STARRED_TEXT = frozenset({"shpinst", "moMathPara", "ud", "do"})
"""A star marks a group that a reader may pass over. These hold text all the same."""
CHARACTERS = {
    **dict.fromkeys(("tab", "emspace", "enspace", "qmspace", "page", "column", "~"), " "),
    **{"emdash": "—", "endash": "–", "bullet": "•", "_": "-", "zwj": "\u200d", "zwnj": "\u200c"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
CODE_PAGES = {
    **{77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253"},
    **{162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251"},
    **{222: "cp874", 238: "cp1250", 2: "latin-1"},
}
"""By a font's character set."""
RESETS = {
    "plain": ("f", "v", "deleted", "strike", "striked", "super", "sub", "up", "dn"),
    "nosupersub": ("super", "sub"),
    "pard": ("s", "outlinelevel", "ilvl", "intbl", "dropcapli"),
}
"""The words that end others."""
SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,3})\b.*\\f\s*"([^"]*)"')

State = dict[str, int]
"""The control words that hold, with their numbers. A group's end restores it."""


def document(body: Body) -> Document:
    root = parse(body.content)
    titles = [_Reader(root).text(group) for group in root.walk() if group.name == "title"]
    return Document(blocks_in(body.url, markup_of(root)), "".join(titles[-1:]))


def markup_of(root: Group) -> str:
    reader = _Reader(root)
    return paired(seamless(reader.story(root, {}) + reader.notes.markup()))


@dataclass
class _Story:
    """The text of the body, of a note or of a text box, as far as it has been read."""

    done: list[str] = field(default_factory=list)
    line: list[str] = field(default_factory=list)
    label: str | None = None
    boxes: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=lambda: [[]])
    edges: list[int] = field(default_factory=list)
    rows: list[tuple[list[int], list[str]]] = field(default_factory=list)

    def end_paragraph(self, tag: str, depth: int, in_table: bool) -> None:
        markup = paragraph(tag, "".join(self.line), self.label, depth) + "".join(self.boxes)
        self.line, self.label, self.boxes = [], None, []
        if in_table:
            self.cells[-1].append(markup)
            return
        self.end_row()
        self.done += [_table(self.rows) if self.rows else "", markup]
        self.rows = []

    def end_row(self) -> None:
        if cells := ["".join(each) for each in self.cells if each]:
            self.rows.append((self.edges, cells))
        self.cells = [[]]


class _Reader:
    def __init__(self, root: Group) -> None:
        self.notes, self.current = Notes(), _Story()
        header, tables = root.words, {each.name: each for each in root if isinstance(each, Group)}
        self.default_font = header.get("deff", 0)
        self.encoding = _codec(header.get("ansicpg", 10000 if "mac" in header else 1252))
        self.fonts = dict(_fonts_in(tables.get("fonttbl", Group())))
        self.tags = {
            style.words["s"]: STYLE_TAGS.get(style.text.strip("; ").lower())
            for style in tables.get("stylesheet", Group()).walk()
            if "s" in style.words
        }

    def story(self, group: Group, state: State) -> str:
        outer, self.current = self.current, _Story()
        self.end_paragraph(self.read(group, state) | {"intbl": 0})
        story, self.current = self.current, outer
        return "".join(story.done)

    def text(self, group: Group, state: State | None = None) -> str:
        return paired(unescape(re.sub("<[^<>]*>", "", self.story(group, state or {})))).strip()

    def read(self, group: Group, state: State) -> State:
        state, unread = dict(state), 0
        for token in group:
            if isinstance(token, Group):
                self.read_group(token, state)
            elif isinstance(token, bytes):  # What follows \u is its stand-in for older programs.
                encoding = self.font(state)[1] or self.encoding
                self.write(token[unread:].decode(encoding, "replace"), state)
                unread = max(unread - len(token), 0)
            elif token.name == "u":
                self.write(chr(token.value % 2**16), state)
                unread = max(state.get("uc", 1), 0)
            else:
                self.obey(token, state)
        return state

    def read_group(self, group: Group, state: State) -> None:
        name, story, inherited = group.name, self.current, {"uc": state.get("uc", 1)}
        is_optional = group[:1] == [Word("*")] and name not in STARRED_TEXT
        if name == "moMath":
            story.line.append(mathml(self.math(group, inherited)))
        elif name == "field":
            self.read_field(group, state)
        elif name == "footnote" and not _is_hidden(state):
            story.line.append(self.notes.mark(self.story(group, inherited)))
        elif name in ("shptxt", "dptxbxtext"):
            story.boxes.append(self.story(group, inherited))
        elif name in ("listtext", "pntext"):
            label = self.text(group, inherited)
            story.label = label if label != "o" and any(map(str.isalnum, label)) else ""
        elif name == "upr":  # The same text twice, the second time in Unicode.
            self.read(Group(group[-1:]), state)
        elif not (is_optional or name == "footnote" or UNREAD.fullmatch(name)):
            self.read(group, state)

    def read_field(self, group: Group, state: State) -> None:
        codes = [each for each in group if isinstance(each, Group) and each.name == "fldinst"]
        code = "".join(each.text for part in codes for each in part.walk())
        if symbol := SYMBOL.match(code):
            look = self.look(state)._replace(font=symbol[2])
            self.current.line.append(look.markup(chr(int(symbol[1]))))
            return
        line, start = self.current.line, len(self.current.line)
        self.read(group, state)
        if link := HYPERLINK.match(code):
            line[start:] = [linked(link[1], "".join(line[start:]))]

    def math(self, group: Group, state: State) -> Element:
        """Its groups are Office's elements, with an "m" before each name."""
        is_run = group.name == "mr" or not re.match("m[a-zA-Z]", group.name)
        inner = [each for each in group if isinstance(each, Group)]
        element = etree.Element("r" if is_run else group.name[1:])
        element.extend(self.math(each, state) for each in inner)
        own = self.text(Group(token for token in group if token not in inner), state)
        own = re.sub(r"[^ -\ud7ff]", "", own)
        element.set("{m}val", own)
        if is_run:
            etree.SubElement(element, "t").text = own
        return element

    def obey(self, word: Word, state: State) -> None:
        name, story = word.name, self.current
        if name in CHARACTERS:
            self.write(CHARACTERS[name], state | {"f": -1})
        elif name == "line":
            story.line.append("<br>")
        elif name in ("par", "sect", "\n", "\r", "nestcell"):
            if not (_is_hidden(state) or state.get("dropcapli")):
                self.end_paragraph(state)
        elif name == "cell":
            self.end_paragraph(state | {"intbl": 1})
            story.cells.append([])
        elif name == "row":
            story.end_row()
        elif name == "trowd":
            story.edges = []
        elif name == "cellx":
            story.edges.append(word.value)
        elif name in RESETS:
            for ended in RESETS[name]:
                state.pop(ended, None)
        else:
            state[name] = word.value

    def end_paragraph(self, state: State) -> None:
        tag = self.tags.get(state.get("s", 0)) or heading_tag(state.get("outlinelevel", -1))
        self.current.end_paragraph(tag, state.get("ilvl", 0), bool(state.get("intbl")))

    def write(self, text: str, state: State) -> None:
        look, by_hand = self.look(state), state.get("up", 0) - state.get("dn", 0)
        if is_shifted_figure(text, by_hand):
            look = look._replace(rise=by_hand)
        self.current.line.append(look.markup(text))

    def look(self, state: State) -> Look:
        struck = bool(state.get("strike") or state.get("striked"))
        rise = state.get("super", 0) - state.get("sub", 0)
        return Look(_is_hidden(state), struck, rise, self.font(state)[0])

    def font(self, state: State) -> tuple[str, str | None]:
        """Its name, and its own encoding."""
        return self.fonts.get(state.get("f", self.default_font), ("", None))


def _fonts_in(table: Group) -> Iterator[tuple[int, tuple[str, str | None]]]:
    """Each has a group of its own, or on a Mac only a semicolon after it."""
    for group in table.walk():
        starts = [
            n for n, token in enumerate(group) if isinstance(token, Word) and token.name == "f"
        ]
        for font in (Group(group[start:end]) for start, end in pairwise([*starts, len(group)])):
            encoding = CODE_PAGES.get(font.words.get("fcharset", 0))
            yield font.words["f"], (font.text.strip("; "), encoding)


def _is_hidden(state: State) -> bool:
    return bool(state.get("v") or state.get("deleted"))


def _table(rows: list[tuple[list[int], list[str]]]) -> str:
    """A merged cell is known only by its right edge, among those of the row with the most."""
    grid, lines = max((edges for edges, _ in rows), key=len), []
    for edges, cells in rows:
        line, column = "", 0
        for markup, edge in zip(cells, [*edges, *[0] * len(cells)], strict=False):
            last = min(range(len(grid)), key=lambda each: abs(grid[each] - edge), default=0)
            span = max(last + 1 - column, 1) if len(cells) < len(grid) else 1
            line, column = line + cell(markup, span), column + span
        lines.append(tagged("tr", line))
    return tagged("table", "".join(lines))


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup("mac-roman" if code_page == 10000 else f"cp{code_page}").name
    except LookupError:
        return "cp1252"

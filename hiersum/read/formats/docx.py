"""The reader of Word's files (ECMA-376, WordprocessingML)."""

import re
from html import escape
from typing import NamedTuple

from hiersum.model.crawl import Body
from hiersum.read.formats.document import MAX_HEADING, Document
from hiersum.read.formats.package import (
    Element,
    Package,
    attribute,
    described,
    linked,
    name_of,
    tagged,
)

TAGS = {"tbl": "table", "tr": "tr", "tc": "td"}
CHARACTERS = {"tab": " ", "ptab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
UNREAD = frozenset({"pPr", "rPr", "del", "moveFrom", "Fallback", "rt"})
"""Formatting, tracked deletions, the second copy of a text box, and pronunciation guides."""
STYLES = {
    "title": "h1",
    r"toc \d|table of figures": "",
    "(?:image |table )?caption": "figcaption",
    "(?:intense )?quote|block text": "blockquote",
    "(?:source )?code|html preformatted|preformatted text": "pre",
}
"""By name: those of Word's own styles are stored in English, whatever its language."""
HYPERLINK_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"')


class Style(NamedTuple):
    tag: str = "p"
    numbering: str = ""
    depth: str = "0"


def document(body: Body) -> Document:
    package = Package(body.content)
    parts = package.relations()
    main = parts.get("officeDocument", "word/document.xml")
    text = Text(package, main)
    markup = text.markup(package.xml(main))
    for notes in ("footnotes", "endnotes"):
        part = package.relations(main).get(notes, "")
        text.targets = package.relations(part)
        markup += text.markup(package.optional_xml(part))
    return described(body.url, markup, package.optional_xml(parts.get("core-properties", "")))


class Text:
    def __init__(self, package: Package, main: str) -> None:
        self.targets = package.relations(main)
        styles = package.optional_xml(self.targets.get("styles", "")).findall("{*}style")
        self.definitions = {attribute(style, "styleId"): style for style in styles}
        self.styles: dict[str, Style] = {}
        self.numbered = _numbered_lists(package.optional_xml(self.targets.get("numbering", "")))
        self.open_lists: list[str] = []

    def markup(self, element: Element) -> str:
        name = name_of(element)
        if name in UNREAD or (name == "r" and _is_on(element.find("{*}rPr/{*}vanish"))):
            return ""
        if name == "t":
            return escape(element.text or "")
        if name == "instrText" and (field := HYPERLINK_FIELD.search(element.text or "")):
            return f'<a href="{escape(field[1])}">'
        if name == "fldChar" and attribute(element, "fldCharType") == "end":
            return "</a>"
        before = self.lists([]) if name in TAGS else ""
        inner = CHARACTERS.get(name) or "".join(map(self.markup, element))
        if name == "p":
            return self.paragraph(element, inner)
        if name == "hyperlink":
            return linked(self.targets.get(attribute(element, "id"), ""), inner)
        return before + tagged(TAGS[name], inner + self.lists([])) if name in TAGS else inner

    def paragraph(self, element: Element, inner: str) -> str:
        tag, numbering, depth = _styled(element, self.style(_value(element, "{*}pPr/{*}pStyle")))
        if tag == "p" and _looks_like_heading(element):
            tag = "h6"
        if tag != "p" or numbering in ("", "0"):
            inner = inner.replace("<br>", "\n") if tag == "pre" else inner
            return self.lists([]) + (tagged(tag, inner) if tag else "")
        kind = "ol" if (numbering, depth) in self.numbered else "ul"
        outer = [*self.open_lists, *["ul"] * 9][: int(depth) if depth.isdecimal() else 0]
        return self.lists([*outer, kind]) + tagged("li", inner)

    def style(self, name: str) -> Style:
        if name not in self.styles:
            self.styles[name] = Style()  # Styles may be based on each other in a circle.
            if (definition := self.definitions.get(name)) is not None:
                self.styles[name] = _styled(
                    definition, self.style(_value(definition, "{*}basedOn"))
                )
        return self.styles[name]

    def lists(self, wanted: list[str]) -> str:
        """The tags that close and open lists until these are open. Word has only their items."""
        tags = ""
        while self.open_lists != wanted[: len(self.open_lists)]:
            tags += f"</{self.open_lists.pop()}>"
        tags += "".join(f"<{tag}>" for tag in wanted[len(self.open_lists) :])
        self.open_lists = wanted
        return tags


def _styled(element: Element, base: Style) -> Style:
    """The style of a paragraph, or of a style's definition, given what it inherits."""
    name, level = _value(element, "{*}name").lower(), _value(element, "{*}pPr/{*}outlineLvl")
    tag = next((tag for names, tag in STYLES.items() if name and re.fullmatch(names, name)), None)
    if heading := re.fullmatch(r"heading ([1-9])", name):
        tag = f"h{min(int(heading[1]), 6)}"
    elif name == "subtitle" or level == "9":
        tag = "p"
    elif level.isdecimal():
        tag = f"h{min(int(level) + 1, 6)}"
    return Style(
        base.tag if tag is None else tag,
        _value(element, "{*}pPr/{*}numPr/{*}numId") or base.numbering,
        _value(element, "{*}pPr/{*}numPr/{*}ilvl") or base.depth,
    )


def _looks_like_heading(paragraph: Element) -> bool:
    """Many authors use no styles, and make a heading by setting a short line in bold."""
    runs = [run for run in paragraph.iter("{*}r") if run.findtext("{*}t", "").strip()]
    if not all(_is_on(run.find("{*}rPr/{*}b")) for run in runs):
        return False
    text = "".join(run.findtext("{*}t", "") for run in runs).strip()
    in_table = next(paragraph.iterancestors("{*}tc"), None) is not None
    return 0 < len(text) <= MAX_HEADING and text[-1] not in ".,;" and not in_table


def _numbered_lists(numbering: Element) -> set[tuple[str, str]]:
    """The lists, by id and depth, that have numbers and not bullets."""
    depths = {
        attribute(scheme, "abstractNumId"): [
            attribute(level, "ilvl")
            for level in scheme.findall("{*}lvl")
            if _value(level, "{*}numFmt") not in ("bullet", "none")
        ]
        for scheme in numbering.findall("{*}abstractNum")
    }
    return {
        (attribute(each, "numId"), depth)
        for each in numbering.findall("{*}num")
        for depth in depths.get(_value(each, "{*}abstractNumId"), ())
    }


def _value(element: Element, path: str) -> str:
    return attribute(element.find(path), "val")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")

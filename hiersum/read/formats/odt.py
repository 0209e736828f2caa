"""The reader of OpenDocument text (ODF 1.3)."""

import re
from collections import defaultdict

from lxml import etree

from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats.document import Document
from hiersum.read.formats.lists import number_in
from hiersum.read.formats.markup import STYLE_TAGS, Look, Notes, cell, linked, paragraph, tagged
from hiersum.read.formats.numbering import Count, Level
from hiersum.read.formats.package import (
    Element,
    Package,
    attribute,
    described,
    name_of,
    number,
    path_from,
)

TAGS = {"table": "table", "table-row": "tr", "table-header-rows": "thead"}
CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
BOXES = ("text-box", "custom-shape", "g")
UNREAD = frozenset(
    "annotation binary-data covered-table-cell desc note-citation number placeholder ruby-text"  # noqa: SIM905
    " illustration-index table-index table-of-content title tracked-changes".split()
)
HIDING = {"display": "none", "is-hidden": "true", "showing-place-holder": "true"}
MAX_REPEATS = 100
"""Of a cell that stands for several alike. Higher, and a sheet's empty columns cost time."""


def document(body: Body) -> Document:
    package = Package(body.content)
    if package.optional_xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise NoPageError(Reason.ENCRYPTED)
    content = package.xml("content.xml")
    text = _Text(package, content)
    markup = "".join(text.markup(part, Look()) for part in content.iterfind("{*}body"))
    properties = package.optional_xml("meta.xml")
    return described(body.url, markup + text.notes.markup(), properties, modified="date")


class _Text:
    def __init__(self, package: Package, content: Element) -> None:
        self.package, self.notes = package, Notes()
        roots = package.optional_xml("styles.xml"), content
        self.definitions = {
            (attribute(style, "family"), attribute(style, "name")): style
            for root in roots
            for style in root.iter("{*}style")
        }
        self.styles: dict[tuple[str, str], dict[str, str]] = {}
        self.schemes = {
            "" if name_of(scheme) == "outline-style" else attribute(scheme, "name"): _levels(scheme)
            for root in roots
            for scheme in root.iter("{*}list-style", "{*}outline-style")
        }
        self.counts: defaultdict[object, Count] = defaultdict(Count)
        """By a list's element, by its id, and for the latest list of each style."""
        self.boxes: list[str] = []

    def markup(self, element: Element, look: Look) -> str:
        name = name_of(element)
        if name in UNREAD or any(attribute(element, key) == HIDING[key] for key in HIDING):
            return ""
        if name in CHARACTERS:
            return "" if look.hidden else CHARACTERS[name]
        if name == "object":
            return self.formula(attribute(element, "href"))
        if name in ("p", "h"):
            return self.paragraph(element)
        if name == "list":
            self.begin_list(element)
        elif name == "span":
            look = _restyled(look, self.style("text", attribute(element, "style-name")))
        inner = self.inner(element, look)
        if name == "note":
            return "" if look.hidden or look.struck else self.notes.mark(inner)
        if name == "a":  # A relative link starts from inside the package.
            return linked(attribute(element, "href").removeprefix("../"), inner)
        if name == "table-cell":
            columns, rows, times = (
                number(element, f"number-{what}", 1)
                for what in ("columns-spanned", "rows-spanned", "columns-repeated")
            )
            return cell(inner, columns, rows) * min(times, MAX_REPEATS)
        if name in BOXES and list(element.iterancestors("{*}p", "{*}h")):
            self.boxes.append(inner)
            return ""
        return tagged(TAGS[name], inner) if name in TAGS else inner

    def inner(self, element: Element, look: Look) -> str:
        children = (self.markup(child, look) + look.markup(child.tail or "") for child in element)
        return look.markup(element.text or "") + "".join(children)

    def paragraph(self, element: Element) -> str:
        """With the text boxes that are anchored in it, after it."""
        if attribute(element.find("{*}hidden-paragraph"), "is-hidden") == "true":
            return ""
        style = self.style("paragraph", attribute(element, "style-name"))
        label, depth = self.label(element, style)
        level = min(max(number(element, "outline-level", 1), 1), 6)
        tag = f"h{level}" if name_of(element) == "h" else style.get("tag", "p")
        outer, self.boxes = self.boxes, []
        inner = self.inner(element, _restyled(Look(), style))
        boxes, self.boxes = self.boxes, outer
        return paragraph(tag, inner, label, depth) + "".join(boxes)

    def begin_list(self, element: Element) -> None:
        style = "style", attribute(element, "style-name")
        if _lists_around(element):
            return
        goes_on = attribute(element, "continue-numbering") == "true"
        count = self.counts[attribute(element, "continue-list") or (style if goes_on else element)]
        self.counts[element] = self.counts[attribute(element, "id")] = self.counts[style] = count

    def label(self, element: Element, style: dict[str, str]) -> tuple[str | None, int]:
        """Of the first paragraph in a list's item, or of a heading; and its depth."""
        lists, item = _lists_around(element), next(element.iterancestors())
        if attribute(element, "is-list-header") == "true":
            return None, 0
        if lists and name_of(item) == "list-item" and item[0] is element:
            names = [attribute(each, "style-name") for each in lists]
            name = next(filter(None, names), style.get("list-style-name", ""))
            count, depth = self.counts[lists[-1]], len(lists) - 1
            count = self.counts[None] if name == "Outline" else count
            levels = self.schemes.get("" if name == "Outline" else name or "?", {})
        elif not lists and name_of(element) == "h" and style.get("list-style-name") != "":
            depth = min(number(element, "outline-level", 1), 10) - 1
            item, count, levels = element, self.counts[None], self.schemes.get("", {})
        else:
            return None, 0
        start = number(item, "start-value", -1)
        return count.next_label(levels, depth, None if start < 0 else start), depth

    def style(self, family: str, name: str) -> dict[str, str]:
        """Its properties and those that it inherits."""
        key = family, name
        if key not in self.styles and (style := self.definitions.get(key)) is not None:
            self.styles[key] = {}  # Styles may be based on each other in a circle.
            parts = style, *style.iterfind("{*}text-properties")
            own = {key.rpartition("}")[2]: value for part in parts for key, value in part.items()}
            self.styles[key] = self.style(family, own.get("parent-style-name", "")) | own
        tag = STYLE_TAGS.get(name.replace("_20_", " ").lower())
        return self.styles.get(key, {}) | ({"tag": tag} if tag else {})

    def formula(self, href: str) -> str:
        root = self.package.optional_xml(path_from("", f"{href}/content.xml")) if href else None
        if root is None or name_of(root) != "math":
            return ""
        for element in root.iter():
            element.tag = name_of(element)
        return etree.tostring(root, encoding="unicode", method="html")


def _lists_around(element: Element) -> list[Element]:
    """Innermost first. A list in a note, a cell or a text box is none of theirs."""
    lists = []
    for outer in element.iterancestors():
        if name_of(outer) == "list":
            lists.append(outer)
        elif name_of(outer) not in ("list-item", "list-header"):
            break
    return lists


def _levels(scheme: Element) -> dict[int, Level]:
    levels = {}
    for level in scheme:
        last, form = min(number(level, "level", 1), 10), attribute(level, "num-format")
        first = max(last - number(level, "display-levels", 1), 0) + 1
        numbers = ".".join(f"%{each}" for each in range(first, last + 1))
        pattern = attribute(level, "num-prefix") + numbers + attribute(level, "num-suffix")
        pattern = re.sub(r"(%\d+)%", r"\1", attribute(level, "num-list-format")) or pattern
        form = form.partition(",")[0] if form[:1].isascii() else "1"
        levels[last - 1] = Level(form and pattern, form, number(level, "start-value", 1))
    return levels


def _restyled(look: Look, style: dict[str, str]) -> Look:
    if position := style.get("text-position", "").partition(" ")[0]:  # As in "super" or "-33%".
        rise = {"super": 1, "sub": -1}.get(position) or number_in(position, 0)
        look = look._replace(rise=rise)
    if line := style.get("text-line-through-style"):
        look = look._replace(struck=line != "none")
    if display := style.get("display"):
        look = look._replace(hidden=display == "none")
    font = style.get("font-name", look.font)
    return look._replace(font="Symbol" if font.rstrip("0123456789") == "Symbol" else font)

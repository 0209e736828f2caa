"""The reader of PowerPoint's files (ECMA-376, PresentationML)."""

from collections.abc import Mapping
from html import escape

from hiersum.model.crawl import Body
from hiersum.read.formats.document import Document
from hiersum.read.formats.package import (
    Element,
    Package,
    attribute,
    described,
    linked,
    name_of,
    tagged,
)

TAGS = {"tbl": "table", "tr": "tr", "tc": "td", "p": "p"}
HEADINGS = {"ctrTitle": "h1", "title": "h2"}
RUNNING = frozenset({"dt", "ftr", "hdr", "sldNum"})
"""The placeholders for the date, the footer, the header and the slide's number."""


def document(body: Body) -> Document:
    package = Package(body.content)
    parts = package.relations()
    main = parts.get("officeDocument", "ppt/presentation.xml")
    slides = package.relations(main)
    listed = package.xml(main).iterfind("{*}sldIdLst/{*}sldId")
    text = "".join(_slide(package, slides.get(attribute(entry, "id"), "")) for entry in listed)
    return described(body.url, text, package.optional_xml(parts.get("core-properties", "")))


def _slide(package: Package, part: str) -> str:
    """Its title, its other shapes, and then the speaker's notes."""
    root, targets = package.xml(part), package.relations(part)
    if root.get("show") in ("0", "false"):
        return ""
    shapes = sorted(root.iterfind(".//{*}spTree/*"), key=lambda shape: _role(shape) not in HEADINGS)
    notes = targets.get("notesSlide", "")
    text = "".join(_markup(shape, targets) for shape in shapes)
    return text + _markup(package.optional_xml(notes), package.relations(notes))


def _markup(element: Element, targets: Mapping[str, str]) -> str:
    name = name_of(element)
    if name == "t":
        return escape(element.text or "")
    if name == "br":
        return " "
    if name == "Fallback" or (name == "sp" and _role(element) in RUNNING):
        return ""
    if name == "sp" and (heading := HEADINGS.get(_role(element))):
        lines = ("".join(_markup(run, targets) for run in line) for line in element.iter("{*}p"))
        return tagged(heading, " ".join(lines))
    inner = "".join(_markup(child, targets) for child in element)
    if name == "r":
        return linked(targets.get(attribute(element.find(".//{*}hlinkClick"), "id"), ""), inner)
    return tagged(TAGS[name], inner) if name in TAGS else inner


def _role(shape: Element) -> str:
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "")

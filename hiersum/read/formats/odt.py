"""The reader of OpenDocument text (ODF 1.3)."""

from html import escape

from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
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

TAGS = {"p": "p", "list-item": "li", "table": "table", "table-row": "tr", "table-cell": "td"}
CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
UNREAD = frozenset(
    "annotation binary-data desc note-citation number ruby-text table-of-content title"  # noqa: SIM905
    " tracked-changes".split()
)
STYLES = {
    "Title": "h1",
    "Quotations": "blockquote",
    "Preformatted_20_Text": "pre",
    "Caption": "figcaption",
    **{f"Heading_20_{level}": f"h{level}" for level in range(1, 7)},
}


def document(body: Body) -> Document:
    package = Package(body.content)
    if package.optional_xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise NoPageError(Reason.ENCRYPTED)
    content = package.xml("content.xml")
    text = Text(content, package.optional_xml("styles.xml"))
    markup = "".join(map(text.markup, content.iterfind("{*}body"))) + "".join(text.notes)
    return described(body.url, markup, package.optional_xml("meta.xml"), modified="date")


class Text:
    def __init__(self, content: Element, styles: Element) -> None:
        self.notes: list[str] = []
        self.parents = {
            attribute(style, "name"): attribute(style, "parent-style-name")
            for style in content.iterfind("{*}automatic-styles/{*}style")
        }
        self.numbered = {
            attribute(style, "name")
            for root in (content, styles)
            for style in root.iter("{*}list-style")
            if len(style) and name_of(style[0]) == "list-level-style-number"
        }

    def markup(self, element: Element) -> str:
        name = name_of(element)
        if name in UNREAD or name in CHARACTERS:
            return CHARACTERS.get(name, "")
        children = (self.markup(child) + escape(child.tail or "") for child in element)
        inner = escape(element.text or "") + "".join(children)
        if name == "note":  # In its place, it would cut a sentence in two.
            self.notes.append(inner)
            return ""
        if name == "a":  # A relative link starts from inside the package.
            return linked(attribute(element, "href").removeprefix("../"), inner)
        tag = self.tag(name, element)
        return tagged(tag, inner.replace("<br>", "\n") if tag == "pre" else inner) if tag else inner

    def tag(self, name: str, element: Element) -> str | None:
        style = attribute(element, "style-name")
        if name == "h":
            level = attribute(element, "outline-level") or "1"
            return f"h{level}" if level in tuple("123456") else "h6"
        if name == "list":
            return "ol" if style in self.numbered else "ul"
        if name == "p":
            return STYLES.get(self.parents.get(style, style), "p")
        return TAGS.get(name)

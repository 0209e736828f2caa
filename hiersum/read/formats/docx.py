"""The reader of Word's files (ECMA-376, WordprocessingML), by way of mammoth.

Mammoth turns the structure into HTML, but knows nothing of inherited styles, hidden text, the
numbers of clauses, formulas or embedded files. It is given a copy in which those are settled.
"""

import email
import re
from collections import defaultdict
from html import escape
from io import BytesIO
from zipfile import ZipFile

import mammoth
from lxml import etree

from hiersum.decode import decode
from hiersum.model.crawl import Body
from hiersum.read.formats import rtf, rtf_syntax
from hiersum.read.formats.document import MAX_HEADING, Document
from hiersum.read.formats.lists import number_in
from hiersum.read.formats.markup import (
    HYPERLINK,
    MAX_DEPTH,
    STYLE_TAGS,
    decoded,
    heading_tag,
    is_shifted_figure,
    tagged,
)
from hiersum.read.formats.numbering import Count, Level
from hiersum.read.formats.omml import mathml
from hiersum.read.formats.package import (
    Element,
    Package,
    attribute,
    described,
    name_of,
    number,
    relations_part,
)

Format = dict[str, str]
"""The properties of a paragraph, a run or a style, by name."""

STYLE_MAP = "\n".join(
    [
        *(f"p.{tag} => {tag}:fresh" for tag in sorted(set(STYLE_TAGS.values()))),
        *(f"p.li{depth} => {'ul > li > ' * depth}ul > li:fresh" for depth in range(MAX_DEPTH + 1)),
        "r.label => label",
        "r.ready => samp:fresh",
    ]
)
UNREAD = "drawing pict object rt rubyPr sdtPr sdtEndPr bookmarkStart bookmarkEnd commentReference"
LAYOUT = (
    "lastRenderedPageBreak proofErr sectPr shd tblGrid tblPr tblPrEx tcBorders tcMar tcW vAlign"
)
"""It says nothing, and mammoth's time grows with every element."""
WRAPPERS = "AlternateContent Choice Fallback bdo dir fldSimple ruby rubyBase sdt sdtContent"
"""Mammoth would lose what they hold, or the merging of the cells in them."""
FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
FORMS |= {"decimalZero": "01", "none": "", "bullet": ""}


def document(body: Body) -> Document:
    package = Package(body.content)
    properties = package.optional_xml(package.relations().get("core-properties", ""))
    return described(body.url, _markup_of(package), properties)


def _markup_of(package: Package) -> str:
    main = package.relations().get("officeDocument", "word/document.xml")
    targets, editor = package.relations(main), _Editor(package, main)
    parts = {"document": main} | {name: targets.get(name, "") for name in ("footnotes", "endnotes")}
    parts = {name: part for name, part in parts.items() if part in package or part == main}
    with ZipFile(copy := BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(f"word/{name}.xml", etree.tostring(editor.settled(part)))
            if relations_part(part) in package:
                relations = etree.tostring(package.xml(relations_part(part)))
                archive.writestr(relations_part(f"word/{name}.xml"), relations)
    markup = mammoth.convert_to_html(
        copy, style_map=STYLE_MAP, include_default_style_map=False
    ).value
    markup = re.sub("<li><label>([^<]*) </label>", r'<li data-marker="\1">', markup)
    return re.sub(r"<samp>(\d+)</samp>", lambda found: editor.ready[int(found[1])], markup)


class _Editor:
    def __init__(self, package: Package, main: str) -> None:
        self.package, targets = package, package.relations(main)
        styles = package.optional_xml(targets.get("styles", "")).findall("{*}style")
        self.definitions = {attribute(style, "styleId"): style for style in styles}
        self.styles: dict[str, Format] = {}
        self.lists = _Lists(package.optional_xml(targets.get("numbering", "")))
        self.ready: list[str] = []
        """HTML that takes the place of a run, once mammoth is done."""

    def settled(self, part: str) -> Element:
        root, targets = self.package.xml(part), self.package.relations(part)
        self.namespace = f"{{{etree.QName(root).namespace}}}"
        _remove_unseen(root)
        for box in reversed(root.findall(".//{*}txbxContent")):
            for anchor in list(box.iterancestors("{*}p"))[:1]:
                for block in reversed(box):
                    anchor.addnext(block)
        for element in list(root.iter("{*}oMath", "{*}altChunk", "{*}fldSimple", "{*}hyperlink")):
            self.replace(element, targets)
        etree.strip_elements(root, *_any_of(UNREAD), *_any_of(LAYOUT))
        etree.strip_tags(root, "{*}oMathPara", *_any_of(WRAPPERS))
        for gap in root.findall(".//{*}trPr/{*}gridBefore"):
            span = self.new("gridSpan", val=str(number(gap, "val", 1)))
            next(gap.iterancestors()).addnext(self.new("tc", self.new("tcPr", span)))
        for element in root.iter("{*}br", "{*}cr", "{*}ptab"):
            element.tag = self.namespace + "br"
            element.clear()  # Mammoth leaves nothing between the words around a page's break.
        for element in root.findall(".//{*}p"):
            self.settle_paragraph(element)
        return root

    def replace(self, element: Element, targets: dict[str, str]) -> None:
        """Put HTML in place of what mammoth cannot read."""
        name, target = name_of(element), targets.get(attribute(element, "id"), "")
        if name == "oMath":
            markup = mathml(element)
        elif name == "altChunk":
            markup = _embedded(self.package.read(target), target) if target in self.package else ""
        elif link := HYPERLINK.match(attribute(element, "instr")):
            element.insert(0, self.ready_run(f'<a href="{escape(link[1])}">'))
            element.append(self.ready_run("</a>"))
            return
        else:
            if not target:  # Mammoth would fail on a link to nowhere.
                element.attrib.clear()
            return
        element.clear()
        element.tag = self.namespace + ("p" if name == "altChunk" else "smartTag")
        element.append(self.ready_run(markup))

    def ready_run(self, markup: str) -> Element:
        self.ready.append(markup)
        return self.run("ready", str(len(self.ready) - 1))

    def settle_paragraph(self, element: Element) -> None:
        own, mark = _take(element, "pPr")
        look = self.style(own.get("pStyle", "")) | own
        runs = [(run, self.settle_run(run, look)) for run in element.findall(".//{*}r")]
        if "del" in mark or look.get("framePr") in ("drop", "margin"):  # It joins the next.
            element.insert(0, self.new("pPr", self.new("rPr", self.new("del"))))
            return
        text, tag = _text_of(element).strip(), _tag_of(own) or look.get("tag", "p")
        # Many authors use no styles, and make a heading by setting a short line in bold.
        is_bold = all(is_bold for run, is_bold in runs if _text_of(run).strip())
        is_short = 0 < len(text) <= MAX_HEADING and text[-1] not in ".,;"
        if tag == "p" and is_bold and is_short and not list(element.iterancestors("{*}tc")):
            tag = "h6"
        depth = min(max(number_in(look.get("ilvl"), 0), 0), MAX_DEPTH)
        if look.get("numId", "0") != "0" and not _is_on(look | mark, "vanish"):
            if (label := self.lists.next_label(look["numId"], depth)) and text:
                element.insert(0, self.run("label", f"{label} "))
            tag = f"li{depth}" if tag == "p" else tag
        _join_plain_runs(element)
        if tag != "p":
            element.insert(0, self.new("pPr", self.new("pStyle", val=tag)))

    def settle_run(self, run: Element, paragraph: Format) -> bool:
        """Whether its author set it in bold."""
        own, _ = _take(run, "rPr")
        look = paragraph | self.style(own.get("rStyle", "")) | own
        if own.get("rStyle") == "ready":
            run.insert(0, self.new("rPr", self.new("rStyle", val="ready")))
            return False
        if _is_on(look, "vanish"):
            run[:] = run.findall("{*}fldChar")
        for text in run.findall("{*}t"):
            text.text = decoded(text.text or "", look.get("rFonts", ""))
        align, rise = look.get("vertAlign", "baseline"), number_in(look.get("position"), 0)
        if rise and is_shifted_figure(_text_of(run), rise):
            align = "superscript" if rise > 0 else "subscript"
        kept = [self.new("strike")] if _is_on(look, "strike") or _is_on(look, "dstrike") else []
        if align != "baseline" and any(
            name_of(part) in ("t", "sym", "noBreakHyphen") for part in run
        ):
            kept.append(self.new("vertAlign", val=align))
        if kept:
            run.insert(0, self.new("rPr", *kept))
        return _is_on(own, "b")

    def style(self, name: str) -> Format:
        if name not in self.styles and (style := self.definitions.get(name)) is not None:
            self.styles[name] = {}  # Styles may be based on each other in a circle.
            own = _format(style) | _take(style, "pPr")[0] | _take(style, "rPr")[0]
            tag = {"tag": found} if (found := _tag_of(own)) else {}
            self.styles[name] = self.style(own.get("basedOn", "")) | own | tag
        return self.styles.get(name, {})

    def new(self, name: str, *children: Element, val: str | None = None) -> Element:
        attributes = {} if val is None else {self.namespace + "val": val}
        element = etree.Element(self.namespace + name, attributes)
        element.extend(children)
        return element

    def run(self, style: str, text: str) -> Element:
        run = self.new("r", self.new("rPr", self.new("rStyle", val=style)), self.new("t"))
        run[1].text = text
        return run


class _Lists:
    """Lists that share a scheme share its count, unless one of them says where it starts."""

    def __init__(self, numbering: Element) -> None:
        schemes = {attribute(s, "abstractNumId"): s for s in numbering.findall("{*}abstractNum")}
        by_style = {_format(scheme).get("styleLink"): key for key, scheme in schemes.items()}
        counts: defaultdict[str, Count] = defaultdict(Count)
        self.lists: dict[str, tuple[dict[int, Level], Count, dict[int, int]]] = {}
        for each in numbering.findall("{*}num"):
            key = _format(each).get("abstractNumId", "")
            key = by_style.get(_format(schemes.get(key, each)).get("numStyleLink", ""), key)
            levels = [*schemes.get(key, each).iter("{*}lvl"), *each.iter("{*}lvl")]
            starts = {
                number(start.getparent(), "ilvl", 0): number(start, "val", 1)
                for start in each.iter("{*}startOverride")
            }
            by_depth = {number(level, "ilvl", 0): _level(level) for level in levels}
            self.lists[attribute(each, "numId")] = by_depth, counts[key], starts

    def next_label(self, key: str, depth: int) -> str:
        levels, count, starts = self.lists.get(key, ({}, Count(), {}))
        return count.next_label(levels, depth, starts.pop(depth, None))


def _level(element: Element) -> Level:
    stated = _format(element)
    pattern = "" if stated.get("numFmt") == "bullet" else stated.get("lvlText", "")
    form = FORMS.get(stated.get("numFmt", ""), "1")
    return Level(pattern, form, number_in(stated.get("start"), 0), _is_on(stated, "isLgl"))


def _remove_unseen(root: Element) -> None:
    """Tracked deletions, the prompts of a form's empty fields, and second copies of text boxes."""
    for element in list(root.iter("{*}del", "{*}moveFrom", "{*}Fallback", "{*}showingPlcHdr")):
        name, outer = name_of(element), list(element.iterancestors())
        if name == "showingPlcHdr":
            if len(outer) > 1 and _is_on(_format(outer[0]), name):
                etree.strip_elements(outer[1], "{*}r")
        elif name != "Fallback" or any(map(_text_of, outer[0].iterfind("{*}Choice"))):
            element[:] = []


def _join_plain_runs(paragraph: Element) -> None:
    """Word starts a run at each edit and change of look, and mammoth's time grows with them."""
    first = None
    for run in list(paragraph):
        if name_of(run) != "r" or [name_of(part) for part in run] not in ([], ["t"]):
            first = None
        elif first is None and len(run):
            first = run[0]
        else:
            paragraph.remove(run)
            if first is not None:
                first.text = f"{first.text}{_text_of(run)}"


def _embedded(content: bytes, name: str) -> str:
    """A whole file within a Word file, as programs that write reports make them."""
    if content.startswith(b"PK"):
        return _markup_of(Package(content))
    if content.startswith(rtf_syntax.SIGNATURE):
        return rtf.markup_of(rtf_syntax.parse(content))
    if name.lower().endswith((".mht", ".mhtml")):
        parts = email.message_from_bytes(content).walk()
        pages = ((part.get_payload(decode=True), part["Content-Type"]) for part in parts)
        return "".join(
            decode(page, kind)
            for page, kind in pages
            if isinstance(page, bytes) and "html" in str(kind)
        )
    if name.lower().endswith(".txt"):
        return "".join(tagged("p", escape(line)) for line in decode(content).splitlines())
    return decode(content)


def _take(element: Element, name: str) -> tuple[Format, Format]:
    """Remove an element's properties, and give them, and those of a paragraph's closing mark."""
    if (properties := element.find(f"{{*}}{name}")) is None:
        return {}, {}
    element.remove(properties)
    stated = _format(properties) | _format(properties.find("{*}numPr"))
    return stated, _format(properties.find("{*}rPr"))


def _format(properties: Element | None) -> Format:
    return {
        name: attribute(each, {"rFonts": "ascii", "framePr": "dropCap"}.get(name, "val"))
        for each in (() if properties is None else properties)
        if (name := name_of(each))
    }


def _tag_of(stated: Format) -> str:
    by_level = heading_tag(number_in(stated["outlineLvl"], -1)) if "outlineLvl" in stated else ""
    return STYLE_TAGS.get(stated.get("name", "").lower(), by_level)


def _any_of(names: str) -> list[str]:
    return [f"{{*}}{name}" for name in names.split()]


def _is_on(stated: Format, switch: str) -> bool:
    return stated.get(switch, "0") not in ("0", "false", "off")


def _text_of(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter("{*}t"))

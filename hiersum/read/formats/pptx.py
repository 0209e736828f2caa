"""The reader of PowerPoint's files (ECMA-376, PresentationML)."""

from collections.abc import Iterator, Mapping

from hiersum.model.crawl import Body
from hiersum.read.formats.document import Document
from hiersum.read.formats.lists import number_in
from hiersum.read.formats.markup import (
    MAX_DEPTH,
    Look,
    cell,
    linked,
    paragraph,
    private_decoded,
    tagged,
)
from hiersum.read.formats.numbering import Count, Level
from hiersum.read.formats.omml import mathml
from hiersum.read.formats.package import Element, Package, attribute, described, name_of

TAGS = {"tbl": "table", "tr": "tr"}
HEADINGS = {"ctrTitle": "h1", "title": "h2"}
RUNNING = frozenset({"dt", "ftr", "hdr", "sldNum"})
"""The placeholders for the date, the footer, the header and the slide's number."""
FORMS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
PATTERNS = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
"""The two halves of a numbering's name, such as "alphaLcParenR"."""
ON = ("1", "true")


def document(body: Body) -> Document:
    package = Package(body.content)
    parts = package.relations()
    main = parts.get("officeDocument", "ppt/presentation.xml")
    slides, root = package.relations(main), package.xml(main)
    listed = (slides.get(attribute(entry, "id"), "") for entry in root.iterfind("{*}sldIdLst/*"))
    text = "".join(_slide(package, part, root.find("{*}sldSz")) for part in listed)
    return described(body.url, text, package.optional_xml(parts.get("core-properties", "")))


def _slide(package: Package, part: str, size: Element | None) -> str:
    """Its title, its other shapes, and then the speaker's notes."""
    root, targets = package.xml(part), package.relations(part)
    if root.get("show", "1") not in ON:
        return ""
    shapes = sorted(root.iterfind(".//{*}spTree/*"), key=lambda shape: _role(shape) not in HEADINGS)
    text = "".join(_markup(shape, targets) for shape in shapes if not _is_beside(shape, size))
    notes = targets.get("notesSlide", "")
    return text + _markup(package.optional_xml(notes), package.relations(notes))


def _is_beside(shape: Element, slide: Element | None) -> bool:
    """Whether its author has parked it off the slide."""
    corner, size = (shape.find(f"*/{{*}}xfrm/{{*}}{name}") for name in ("off", "ext"))
    if slide is None or corner is None or size is None:
        return False
    return any(
        not -number_in(size.get(f"c{axis}"), 0)
        <= number_in(corner.get(axis), 0)
        < number_in(slide.get(f"c{axis}"), 1)
        for axis in "xy"
    )


def _markup(element: Element, targets: Mapping[str, str]) -> str:
    name, role = name_of(element), _role(element)
    is_hidden = any(each.get("hidden") in ON for each in element.iterfind("*/{*}cNvPr"))
    is_merged = element.get("hMerge") in ON or element.get("vMerge") in ON
    if name == "Fallback" or role in RUNNING or is_hidden or is_merged:
        return ""
    if role in HEADINGS:
        lines = (_line(line, targets) for line in element.iter("{*}p"))
        return tagged(HEADINGS[role], " ".join(lines))
    if name == "txBody":
        return "".join(_paragraphs(element, targets))
    inner = "".join(_markup(child, targets) for child in element)
    if name == "tc":
        return cell(inner, *(number_in(element.get(span), 1) for span in ("gridSpan", "rowSpan")))
    return tagged(TAGS[name], inner) if name in TAGS else inner


def _paragraphs(text: Element, targets: Mapping[str, str]) -> Iterator[str]:
    """A count goes on while the paragraphs of its depth are numbered alike."""
    count, levels = Count(), dict[int, Level]()
    for line in text.iterfind("{*}p"):
        if not (inner := _line(line, targets)).strip():
            continue
        lvl = "".join(each.get("lvl", "") for each in line.iterfind("{*}pPr"))
        depth, numbering = min(number_in(lvl, 0), MAX_DEPTH), line.find("{*}pPr/{*}buAutoNum")
        level = Level() if numbering is None else _level(numbering, depth)
        start, levels[depth] = None if levels.get(depth) == level else level.start, level
        label = count.next_label(levels, depth, start)
        is_item = label or line.find("{*}pPr/{*}buChar") is not None
        yield paragraph("p", inner, label if is_item else None, depth)


def _level(numbering: Element, depth: int) -> Level:
    name = numbering.get("type", "")
    pattern = next((PATTERNS[end] for end in PATTERNS if name.endswith(end)), "{}.")
    start = number_in(numbering.get("startAt"), 1)
    return Level(pattern.format(f"%{depth + 1}"), FORMS.get(name[:7], "1"), start)


def _line(line: Element, targets: Mapping[str, str]) -> str:
    return "".join(_run(run, targets) for run in line)


def _run(run: Element, targets: Mapping[str, str]) -> str:
    if name_of(run) in ("br", "m"):
        return " ".join(map(mathml, run.iter("{*}oMath"))) or " "
    text = run.findtext("{*}t") or ""
    stated = {key: value for each in run.iterfind("{*}rPr") for key, value in each.items()}
    fonts = {name_of(each): each.get("typeface", "") for each in run.iterfind("{*}rPr/*")}
    text = private_decoded(text, fonts.get("sym", ""))
    rise = number_in(stated.get("baseline"), 0)
    look = Look(False, stated.get("strike", "noStrike") != "noStrike", rise, fonts.get("latin", ""))
    link = targets.get(attribute(run.find("{*}rPr/{*}hlinkClick"), "id"), "")
    return linked(link, look.markup(text))


def _role(shape: Element) -> str:
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "")

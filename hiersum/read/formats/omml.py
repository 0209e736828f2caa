"""From Office's formulas (ECMA-376, part 1, 22.1) to MathML, which the HTML reader lays out."""

from html import escape

from hiersum.read.formats.markup import tagged
from hiersum.read.formats.package import Element, attribute, name_of

TAGS = {"f": "mfrac", "sSup": "msup", "sSub": "msub", "sSubSup": "msubsup", "oMath": "math"}
TAGS |= {"limLow": "munder", "limUpp": "mover"}
SEPARATORS = {"eqArr": "; ", "m": "; ", "mr": ", ", "func": " "}


def mathml(element: Element) -> str:
    def sign(key: str, default: str) -> str:
        stated = element.find(f"{{*}}{name}Pr/{{*}}{key}")
        return _text(default if stated is None else attribute(stated, "val"))

    name = name_of(element)
    parts = [mathml(part) for part in element if not name_of(part).endswith("Pr")]
    match name, parts:
        case "t", _:
            return _text(element.text or "")
        case "d", _:
            inner = sign("begChr", "(") + sign("sepChr", "|").join(parts) + sign("endChr", ")")
        case "rad", [*degree, base]:
            inner = tagged("mroot", base + tagged("mrow", "".join(degree)))
        case "nary", [below, above, base]:
            inner = tagged("msubsup", sign("chr", "∫") + below + above) + _text(" ") + base
        case "sPre", [below, above, base]:
            inner = tagged("msubsup", _text("") + below + above) + base
        case "acc", [base]:
            inner = base + sign("chr", "\N{COMBINING CIRCUMFLEX ACCENT}")
        case "f", _ if sign("type", "") == _text("noBar"):
            inner = _text(", ").join(parts)
        case _:
            between = _text(SEPARATORS[name]) if name in SEPARATORS else ""
            return tagged(TAGS.get(name, "mrow"), between.join(parts))
    return tagged("mrow", inner)


def _text(text: str) -> str:
    return tagged("mtext", escape(text))

"""Building XML in which text stays text."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hiersum.plain import plain


def add(parent: Element, tag: str, content: str = "", /, **attributes: str) -> Element:
    """A new child, without the control characters that XML 1.0 cannot hold."""
    child = SubElement(parent, tag, {name: plain(value) for name, value in attributes.items()})
    child.text = plain(content)
    return child


def document(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'

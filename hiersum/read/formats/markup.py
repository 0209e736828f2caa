"""The HTML into which the office formats are turned, so that one reader decides what is text."""

import re
from html import escape
from typing import NamedTuple

from mammoth.docx.dingbats import dingbats

STYLE_TAGS = {
    "title": "h1",
    "subtitle": "p",
    **{f"heading {level}": f"h{min(level, 6)}" for level in range(1, 10)},
    **{f"toc {level}": "template" for level in range(1, 10)},
    "table of figures": "template",
    **dict.fromkeys(("caption", "image caption", "table caption"), "figcaption"),
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations"), "blockquote"),
    **dict.fromkeys(("code", "source code", "html preformatted", "preformatted text"), "pre"),
}
"""By a style's name, which is stored in English in any language. A template is never read."""
SEAMS = re.compile(r"(?:</ul>)+(?:<ul>)+|</(sup|sub|s)><\1>")
HYPERLINK = re.compile(r'\s*HYPERLINK\s+"?([^"\\\s][^"]*)')
"""The code of a field that leads out of the file."""
MIN_RISE = 4
"""In half points, of a figure that is raised by hand. Lower, and converted PDFs have powers."""
MAX_DEPTH = 8
"""Of a list, from 0. Word and PowerPoint have nine levels."""


class Look(NamedTuple):
    """As much of a run's formatting as changes what it says."""

    hidden: bool = False
    struck: bool = False
    rise: float = 0
    """Above the baseline, or below it, in any unit."""
    font: str = ""

    def markup(self, text: str) -> str:
        if self.hidden or not text:
            return ""
        markup = escape(decoded(text, self.font))
        markup = tagged("sup" if self.rise > 0 else "sub", markup) if self.rise else markup
        return tagged("s", markup) if self.struck else markup


def decoded(text: str, font: str) -> str:
    """In a font such as Symbol, both "m" and U+F06D stand for "μ"."""
    if (font, ord("a")) not in dingbats:
        return text
    codes = (code - 0xF000 if code >> 8 == 0xF0 else code for code in map(ord, text))
    return "".join(chr(dingbats.get((font, code), code)) for code in codes)


def private_decoded(text: str, font: str) -> str:
    """Only the signs that have no meaning in Unicode."""
    return re.sub("[\uf020-\uf0ff]+", lambda signs: decoded(signs[0], font), text)


def is_shifted_figure(text: str, half_points: int) -> bool:
    """Other text is moved off its baseline only to align it."""
    return abs(half_points) >= MIN_RISE and text.lstrip("-−+").isdecimal()


def tagged(tag: str, markup: str) -> str:
    return f"<{tag}>{markup}</{tag}>"


def heading_tag(level: int) -> str:
    """For a level of an outline, from 0. One beyond them stands for body text."""
    return f"h{min(level + 1, 6)}" if 0 <= level <= MAX_DEPTH else "p"


def linked(href: str, markup: str) -> str:
    return f'<a href="{escape(href)}">{markup}</a>' if href else markup


def paragraph(tag: str, markup: str, label: str | None = None, depth: int = 0) -> str:
    """With a label it is an item of a list, or a numbered heading. A bullet's label is ""."""
    if label is None or not markup.strip():
        return tagged(tag, markup)
    if tag != "p":
        return tagged(tag, f"{escape(label)} {markup}")
    lists, marker = min(max(depth, 0), MAX_DEPTH) + 1, escape(label or "-")
    return "<ul>" * lists + f'<li data-marker="{marker}">{markup}</li>' + "</ul>" * lists


def cell(markup: str, columns: int = 1, rows: int = 1) -> str:
    return f'<td colspan="{columns}" rowspan="{rows}">{markup}</td>'


class Notes(list[str]):
    """Footnotes follow the text, since in its place each would cut a sentence in two."""

    def mark(self, note: str) -> str:
        self.append(note)
        return tagged("sup", linked(f"#note-{len(self)}", f"[{len(self)}]"))

    def markup(self) -> str:
        return tagged("ol", "".join(tagged("li", note) for note in self))


def seamless(markup: str) -> str:
    """Items that follow each other as one list, and runs that are raised alike as one figure."""

    def mended(seam: re.Match[str]) -> str:
        deeper = seam[0].count("<ul>") - seam[0].count("</ul>")
        return "<ul>" * deeper + "</ul>" * -deeper

    return SEAMS.sub(mended, markup)

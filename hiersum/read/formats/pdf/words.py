"""The words that a page shows, with their places, type and links."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from operator import attrgetter
from unicodedata import normalize

import pypdfium2 as pdfium
from msgspec import Struct
from pypdfium2 import raw

from hiersum.read.formats.document import paired
from hiersum.read.formats.markup import private_decoded
from hiersum.read.formats.pdf.characters import Characters, Font

WORD = re.compile(r"[^\s\0\x02]+\x02?")
"""PDFium gives a hyphen at the end of a line as U+0002, and no break after it."""
INITIAL = re.compile(r"[\"“‘«„]?[^\W\d_]['’]?")
LIGATURES = {ord(sign): normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄﬅﬆ"}
SMALLER = 0.93
"""Type below this share of another's size is of another size. Higher, and rounding counts."""
DROP_CAP = 1.8
"""A drop cap is this much larger than its text. Lower, and a formula's large letter is one."""
STRUCK = 0.45, 0.17
"""Where a stroke crosses a word, in ems above its baseline. Wider, and underlining deletes it."""
DRAWN_PIXELS = 600
"""A page's length, when it is drawn. More cost time; fewer, and a neighbour's ink is a word's."""
MAX_STROKE = 2
"""In points. A thicker line is a bar or a background."""


class Word(Struct, gc=False):
    """A word, or as much of one as is drawn in one go.

    Its place is in points, as the text is read: `y` is its baseline, and grows downwards. A page
    that is read from the right is mirrored, so `left` is always where reading starts.
    """

    text: str
    left: float
    right: float
    y: float
    font: Font
    is_attached: bool = False
    """Whether it is part of the word before."""
    link: str = ""


def words_on(page: pdfium.PdfPage) -> list[Word]:
    """Those that run in the page's main direction. Others are watermarks and stamps."""
    text, links, (x0, y0, x1, y1) = Characters(page), list(_links_on(page)), page.get_bbox()
    by_angle: defaultdict[int, list[Word]] = defaultdict(list)
    for found in WORD.finditer(text.string):
        for first, last, font, angle in _parts(text, found):
            x, y = text.origin(first)
            if first == found.start() and not (x0 <= x + 1 <= x1 and y0 <= y + 1 <= y1):
                break
            edges = text.extent(first, angle) + (text.extent(last, angle) if last > first else [])
            along = edges if text.direction > 0 else [-edge for edge in edges]
            spelling = text.string[first : last + 1].replace("\x02", "-")
            if not spelling.isascii():
                spelling = paired(spelling).translate(LIGATURES)
                spelling = private_decoded(spelling, "Symbol") if font.is_symbol else spelling
            baseline = text.baseline(first, angle) if angle else -y
            word = Word(spelling, min(along), max(along), baseline, font, first > found.start())
            for (left, bottom, right, top), uri in links:
                if bottom <= y + font.size / 4 <= top:
                    middle = (x + text.origin(last)[0]) / 2 + font.size / 8
                    word.link = uri if left <= middle <= right else word.link
            by_angle[angle].append(word)
    if 0 in by_angle:
        by_angle[0] = _unstruck(_visible(by_angle[0], page, text.direction), page, text.direction)
    return _with_drop_caps(max(by_angle.values(), key=len, default=[]))


def _parts(text: Characters, word: re.Match[str]) -> Iterator[tuple[int, int, Font, int]]:
    """The first and last character, font and angle of each run in it. Most words are one run."""
    first, last = word.start(), word.end() - 1
    run = text.run_at(first)
    if first == last or run == text.run_at(last):
        yield first, last, *text.type_at(first, run)
        return
    for run, group in groupby(range(first, last + 1), text.run_at):
        places = list(group)
        yield places[0], places[-1], *text.type_at(places[0], run)


def _visible(words: list[Word], page: pdfium.PdfPage, direction: int) -> list[Word]:
    """Without those that leave the paper white. Only drawing it tells what lies behind them."""
    doubtful = [word for word in words if word.font.is_inkless]
    # Pictures are slow to draw, and a word on one is taken to show.
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if doubtful else ():
        x0, y0, x1, y1 = picture.get_bounds()
        doubtful = [w for w in doubtful if not (x0 < direction * w.left < x1 and y0 < -w.y < y1)]
    if not doubtful:
        return words
    bitmap = page.render(DRAWN_PIXELS / max(page.get_size()), grayscale=True)
    pixels, place = bitmap.to_numpy(), bitmap.get_posconv(page).to_bitmap

    def is_blank(word: Word) -> bool:
        start = place(direction * word.left, -word.y)
        end = place(direction * word.right, word.font.size / 2 - word.y)
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        return bool((pixels[top : bottom + 1, max(left, 0) : right + 1] == 255).all())

    blank = {id(word) for word in doubtful if is_blank(word)}
    return [word for word in words if id(word) not in blank]


def _unstruck(words: list[Word], page: pdfium.PdfPage, direction: int) -> list[Word]:
    """A line that strikes words out ends where they do, as a chart's or a table's does not."""
    strokes, crossed = _strokes_on(page, direction), defaultdict(list)
    for (y, size), row in groupby(words if strokes else (), attrgetter("y", "font.size")):
        top, bottom = (round(y - share * size) for share in STRUCK)
        heights = range(top, min(bottom, top + 20) + 1)
        for word, height in product(row, [height for height in heights if height in strokes]):
            for left, right in strokes[height]:
                if left < (word.left + word.right) / 2 < right:
                    crossed[height, left, right].append(word)
    struck = {
        id(word)
        for (_, left, right), run in crossed.items()
        if max(abs(run[0].left - left), abs(run[-1].right - right)) < run[0].font.size
        for word in run
    }
    for last, word in pairwise(words if struck else ()):
        word.is_attached &= id(last) not in struck or last.is_attached
    return [word for word in words if id(word) not in struck]


def _strokes_on(page: pdfium.PdfPage, direction: int) -> dict[int, list[list[float]]]:
    """The ends of the level lines, by their height."""
    strokes, edges = defaultdict(list), [ctypes.c_float() for _ in range(4)]
    for number in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page.raw, number)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(drawn, *edges)
            left, bottom, right, top = (edge.value for edge in edges)
            if top - bottom <= MAX_STROKE < right - left:
                ends = sorted((direction * left, direction * right))
                strokes[round(-(top + bottom) / 2)].append(ends)
    return strokes


def _with_drop_caps(words: list[Word]) -> list[Word]:
    """A large initial joins the word beside its top, unless the page shows both to be words."""
    usual = words[len(words) // 2].font.size if words else 0
    for cap in [w for w in words if w.font.size >= DROP_CAP * usual and INITIAL.fullmatch(w.text)]:
        beside = [
            word
            for word in words
            if cap.font.size >= DROP_CAP * word.font.size
            and -word.font.size < word.left - cap.right < 2 * word.font.size
            and -1 < cap.y - word.y < 0.8 * cap.font.size
        ]
        rest = min(beside, key=lambda word: (round(word.y), word.left), default=None)
        if rest and cap.text.isupper() and not (rest.text.istitle() and len(rest.text) > 1):
            words = [word for word in words if word is not cap]
            others = {word.text.lower().strip(".,;:") for word in words if word is not rest}
            first, second = cap.text.lower(), rest.text.lower().strip(".,;:")
            is_apart = {first, second} <= others and first + second not in others
            rest.text, rest.is_attached = cap.text + " " * is_apart + rest.text, False
    return words


def _links_on(page: pdfium.PdfPage) -> Iterator[tuple[Sequence[float], str]]:
    """The left, bottom, right and top of each link that leads out of the file, and its URI."""
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if action and (length := raw.FPDFAction_GetURIPath(page.pdf, action, None, 0)):
            uri = ctypes.create_string_buffer(length)
            raw.FPDFAction_GetURIPath(page.pdf, action, uri, length)
            raw.FPDFLink_GetAnnotRect(link, box)
            bottom, top = sorted((box.bottom, box.top))
            yield (box.left, bottom, box.right, top), uri.value.decode(errors="replace")

"""The words of a page, with their places, type and links, as PDFium finds them."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pypdfium2 as pdfium
from msgspec import Struct
from pypdfium2 import raw

from hiersum.read.formats.document import paired
from hiersum.read.formats.pdf.direction import (
    RIGHT_TO_LEFT,
    Letter,
    in_reading_order,
    is_right_to_left,
)

WORD = re.compile(r"[^\s\0\x02]+\x02?")
"""PDFium gives a hyphen at the end of a line as U+0002, and no break after it."""
LINE = re.compile(r"[^\n\x02]*[\n\x02]|.+")
NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|\D[.,;:)”’])(\d{1,3})[.,;:)]?$")
BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|sfbx", re.IGNORECASE)
FIXED_WIDTH = re.compile(rb"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon|txtt", re.I)
SPELLED_OUT = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\x02": "-"}
)
SMALLER = 0.93
"""Type below this share of another's size is of another size. Higher, and rounding counts."""


class Font(NamedTuple):
    size: float
    bold: bool
    fixed_width: bool


class Word(Struct, gc=False):
    """Its place is in points, as the text is read: `y` is its baseline, and grows downwards.

    A page that is read from the right is mirrored, so `left` is always where reading starts.
    """

    text: str
    left: float
    right: float
    y: float
    font: Font
    link: str = ""


def words_on(page: pdfium.PdfPage) -> list[Word]:
    """Those that run in the page's main direction. Others are watermarks and stamps."""
    text, links = Characters(page), list(_links_on(page))
    by_angle: defaultdict[int, list[Word]] = defaultdict(list)
    for found in WORD.finditer(text.string):
        first, last = text.positions[found.start()], text.positions[found.end() - 1]
        font, angle = text.type_at(first)
        (x, y), corners = text.origin(first), text.corners(first) + text.corners(last)
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        along = [text.direction * (u * cos + v * sin) for u, v in corners]
        spelling = found[0]
        if mark := NOTE_MARK.search(spelling):
            mark_font, _ = text.type_at(text.positions[found.start() + mark.start(1)])
            if mark_font.size < SMALLER * font.size:
                spelling = f"{spelling[: mark.start(1)]}[{mark[1]}]{spelling[mark.end(1) :]}"
        spelling = paired(spelling).translate(SPELLED_OUT)
        word = Word(spelling, min(along), max(along), x * sin - y * cos, font)
        middle, height = (corners[0][0] + corners[-1][0]) / 2, y + font.size / 4
        for left, bottom, right, top, uri in links:
            if bottom <= height <= top and left <= middle <= right:
                word.link = uri
        by_angle[angle].append(word)
    return max(by_angle.values(), key=len, default=[])


class Characters:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.owner = page.get_textpage()
        self.handle = self.owner.raw
        # One by one, as the indexes of the page's whole text are not those of its characters.
        codes = (raw.FPDFText_GetUnicode(self.handle, n) for n in range(self.owner.count_chars()))
        self.string = "".join([chr(code) if code < 0x110000 else " " for code in codes])
        self.types: dict[bytes, tuple[Font, int]] = {}
        self.positions: Sequence[int] = range(len(self.string))
        """PDFium's index for each character of the string."""
        self.direction = 1
        if RIGHT_TO_LEFT.search(self.string):
            self.direction = -1 if is_right_to_left(self.string) else 1
            letters = [each for line in LINE.finditer(self.string) for each in self.ordered(line)]
            self.string = "".join(letter.text for letter in letters)
            self.positions = [letter.position for letter in letters]

    def ordered(self, line: re.Match[str]) -> list[Letter]:
        if not RIGHT_TO_LEFT.search(line[0]):
            return [Letter(self.string[n], n, 0, 0) for n in range(*line.span())]
        font, angle = self.type_at(line.end() - len(line[0].lstrip()))
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        letters = (
            Letter(text, n, *sorted((u * cos + v * sin) / font.size for u, v in self.corners(n)))
            for n, text in enumerate(line[0], line.start())
        )
        return [*in_reading_order(letters, self.direction < 0), Letter(" ", line.start(), 0, 0)]

    def origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.handle, index, x, y)
        return x.value, y.value

    def corners(self, index: int) -> list[tuple[float, float]]:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        return [(box.left, box.bottom), (box.right, box.top)]

    def type_at(self, index: int) -> tuple[Font, int]:
        """A character's font, and its angle to the nearest 15 degrees, as scans are askew."""
        run = bytes(raw.FPDFText_GetTextObject(self.handle, index))
        if run not in self.types:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
            raw.FPDFText_GetMatrix(self.handle, index, matrix)
            raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
            size = raw.FPDFText_GetFontSize(self.handle, index) * math.hypot(matrix.c, matrix.d)
            bold, fixed = BOLD.search(name.value), FIXED_WIDTH.search(name.value)
            angle = 15 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) % 360
            self.types[run] = Font(max(round(abs(size), 1), 1), bool(bold), bool(fixed)), angle
        return self.types[run]


def _links_on(page: pdfium.PdfPage) -> Iterator[tuple[float, float, float, float, str]]:
    """The left, bottom, right and top of each link that leads out of the file, and its URI."""
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if action and (length := raw.FPDFAction_GetURIPath(page.pdf, action, None, 0)):
            uri = ctypes.create_string_buffer(length)
            raw.FPDFAction_GetURIPath(page.pdf, action, uri, length)
            raw.FPDFLink_GetAnnotRect(link, box)
            bottom, top = sorted((box.bottom, box.top))
            yield box.left, bottom, box.right, top, uri.value.decode(errors="replace")

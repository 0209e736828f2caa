"""The characters of a page as PDFium finds them, in the order of reading and with their accents."""

import ctypes
import math
import re
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple
from unicodedata import normalize

import pypdfium2 as pdfium
from pypdfium2 import raw

from hiersum.read.formats.pdf.direction import (
    RIGHT_TO_LEFT,
    Letter,
    in_reading_order,
    is_right_to_left,
)

LINE = re.compile(r"[^\n\x02]*[\n\x02]|.+")
BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|sfbx", re.IGNORECASE)
FIXED_WIDTH = re.compile(rb"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon|txtt", re.I)
ACCENTS = {accent: normalize("NFKD", accent)[-1] for accent in "¨´˜¯˘˙˚˝¸˛"}
ACCENTS |= {"`": "\u0300", "ˆ": "\u0302", "^": "\u0302", "~": "\u0303", "ˇ": "\u030c"}
LOOSE_ACCENT = re.compile(rf"\s{{0,2}}([{re.escape(''.join(ACCENTS))}])\s{{0,2}}")
TOUCHING = 0.12
"""In ems. Letters with a smaller gap are in one word. Higher, and tight lines lose spaces."""


class Font(NamedTuple):
    size: float
    bold: bool
    fixed_width: bool
    is_symbol: bool = False
    is_inkless: bool = False
    """Whether it is white, or not painted at all, as the text over a scan is."""


class Characters:
    """Each is asked for by its place in `string`."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.owner = page.get_textpage()
        self.handle = self.owner.raw
        # One by one, as the indexes of the page's whole text are not those of its characters.
        codes = map(raw.FPDFText_GetUnicode, repeat(self.handle), range(self.owner.count_chars()))
        self.string = "".join([chr(code) if code < 0x110000 else " " for code in codes])
        self.types: dict[bytes, tuple[Font, int]] = {}
        self.indexes: Sequence[int] = range(len(self.string))
        """PDFium's own, for each character of the string."""
        self.point, self.box = (ctypes.c_double(), ctypes.c_double()), raw.FS_RECTF()
        self.colour = [ctypes.c_uint() for _ in "RGBA"]
        """Where PDFium puts its answers."""
        self.direction = 1
        if RIGHT_TO_LEFT.search(self.string):
            self.direction = -1 if is_right_to_left(self.string) else 1
            letters = [each for line in LINE.finditer(self.string) for each in self.ordered(line)]
            self.string = "".join(letter.text for letter in letters)
            self.indexes = [letter.position for letter in letters]
        self.place_accents()

    def ordered(self, line: re.Match[str]) -> list[Letter]:
        if not RIGHT_TO_LEFT.search(line[0]):
            return [Letter(self.string[n], n, 0, 0) for n in range(*line.span())]
        font, angle = self.type_at(line.end() - len(line[0].lstrip()))
        letters = (
            Letter(text, n, *(edge / font.size for edge in self.extent(n, angle)))
            for n, text in enumerate(line[0], line.start())
        )
        return [*in_reading_order(letters, self.direction < 0), Letter(" ", line.start(), 0, 0)]

    def place_accents(self) -> None:
        """Make one letter of an accent and the letter that it is drawn over, as TeX draws them."""
        changed: dict[int, str] = {}
        for found in LOOSE_ACCENT.finditer(self.string):
            sides = [n for n in (found.end(), found.start() - 1) if 0 <= n < len(self.string)]
            font, angle = self.type_at(found.start(1))
            middle = sum(self.extent(found.start(1), angle)) / 2
            edges = {n: self.extent(n, angle) for n in sides}
            for n, (left, right) in edges.items():
                rise = abs(self.baseline(n, angle) - self.baseline(found.start(1), angle))
                if self.string[n].isalpha() and left < middle < right and rise < font.size / 2:
                    letter = changed.get(n) or self.string[n].replace("ı", "i")
                    gap = abs(edges[max(sides)][0] - edges[min(sides)][1]) / font.size
                    first, end = found.span() if gap < TOUCHING else found.span(1)
                    changed |= dict.fromkeys(range(first, end), "")
                    changed[n] = normalize("NFC", letter + ACCENTS[found[1]])
                    break
        if changed:
            texts = [changed.get(n, text) for n, text in enumerate(self.string)]
            self.indexes = [self.indexes[n] for n, text in enumerate(texts) for _ in text]
            self.string = "".join(texts)

    def origin(self, place: int) -> tuple[float, float]:
        x, y = self.point
        raw.FPDFText_GetCharOrigin(self.handle, self.indexes[place], x, y)
        return x.value, y.value

    def baseline(self, place: int, angle: int) -> float:
        x, y = self.origin(place)
        return x * math.sin(math.radians(angle)) - y * math.cos(math.radians(angle))

    def extent(self, place: int, angle: int) -> list[float]:
        """Where it starts and ends, along a line at this angle."""
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.handle, self.indexes[place], box)
        if not angle:
            return [box.left, box.right]
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return sorted((box.left * cos + box.bottom * sin, box.right * cos + box.top * sin))

    def run_at(self, place: int) -> bytes:
        """The same for characters that are drawn in one go, and so have one font and baseline."""
        return bytes(raw.FPDFText_GetTextObject(self.handle, self.indexes[place]))

    def is_inkless(self, index: int) -> bool:
        raw.FPDFText_GetFillColor(self.handle, index, *self.colour)
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(self.handle, index))
        return mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or all(c.value == 255 for c in self.colour)

    def type_at(self, place: int, run: bytes = b"") -> tuple[Font, int]:
        """A character's font, and its angle to the nearest 15 degrees, as scans are askew."""
        index, run = self.indexes[place], run or self.run_at(place)
        if run not in self.types:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
            raw.FPDFText_GetMatrix(self.handle, index, matrix)
            raw.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
            size = raw.FPDFText_GetFontSize(self.handle, index) * math.hypot(matrix.c, matrix.d)
            bold, fixed = BOLD.search(name.value), FIXED_WIDTH.search(name.value)
            angle = 15 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) % 360
            looks = bool(bold), bool(fixed), b"Symbol" in name.value, self.is_inkless(index)
            font = Font(max(round(abs(size), 1), 1), *looks)
            self.types[run] = font, angle
        return self.types[run]

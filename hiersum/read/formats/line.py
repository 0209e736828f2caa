"""The text of one block as a person reads it, gathered from its inline elements."""

import re

from hiersum.language.terms import UNSEEN
from hiersum.plain import plain
from hiersum.read.formats.roles import Silence

WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f"
WIDE_LETTER = re.compile(f"[{WIDE}]")
WRAP = re.compile(rf"\s(?<=[{WIDE}]\s)(?:(?<=\n)|[ \t\r]*+\n)\s*+(?=[{WIDE}])")
"""Chinese and Japanese have no spaces, so a line of the source that ends in them leaves none."""
OPEN, CLOSE = "\x01", "\x02"
MARK = re.compile(r"\s*[\[(]?(\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,9}|[a-z*†‡]|\w+ \w{1,7})[\])]?\s*")
MARKS = rf"(?: ?{OPEN}[^{CLOSE}]{{0,80}}{CLOSE},?){{1,20}}"
OUTER_MARKS = re.compile(
    rf"""(?<=[.!?。！？])([”’"')»]?){MARKS}|{MARKS}(?=[.!?。！？:]?$|[.!?] )"""
)
BRACKETS = str.maketrans(OPEN + CLOSE, "[]")
SENTENCE_END = tuple('.!?。！？,;:”"')
MACHINE_DATA = re.compile(r"""[\[{]\s*["\[{].*[\]}]|\S*\d\S*""", re.DOTALL)
MAX_PIECES = 200
"""An element with more runs of text is no icon or mark. Higher, and nested ones cost time."""
MIN_PHRASE = 5
"""Words from which a hidden span is folded text. Fewer, and sort keys get into sentences."""


class Line:
    """The runs of text since the last block edge."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.has_marks = False
        self.number = 0
        """How many lines came before it."""
        self.silenced: tuple[int, int, Silence, str] = (-1, 0, "", "")
        """The line, piece, reason and text of what was last left out."""

    def since(self, start: int) -> str:
        return "".join(self.pieces[start : start + MAX_PIECES])

    def before(self, start: int) -> str:
        return "".join([piece[-20:] for piece in self.pieces[max(0, start - 3) : start]]).rstrip()

    def without_marks(self, raw: str) -> str:
        """A mark within a sentence stays, so that a quotation is still the page's wording."""
        self.has_marks = False
        return OUTER_MARKS.sub(r"\1", " ".join(WRAP.sub("", raw).split())).translate(BRACKETS)

    def silence(self, start: int, why: Silence) -> None:
        """Leave out the element that began at this piece, unless it proves to be text after all."""
        text = self.since(start)
        if why == "mark":
            self.mark(start, text)
        elif why not in ("icon", "hidden") or not _is_text(text, why):
            del self.pieces[start:]
            # A price or the like, given once for the eye and once for the ear, is read once.
            line, at, before, other = self.silenced
            is_twin = (
                line == self.number
                and not self.since(at).strip()
                and text.strip()
                and other.strip()
            )
            if is_twin and {why, before} == {"aid", "decoration"}:
                self.pieces.append(text if why == "decoration" else other)
            self.silenced = (self.number, start, why, text)

    def mark(self, start: int, text: str, is_linked: bool = False) -> bool:
        """Set off a footnote's mark. An exponent has no link, brackets or stop before it."""
        before = self.before(start)
        is_mark = is_linked or text.lstrip().startswith("[") or before.endswith(SENTENCE_END)
        if not (is_mark and before and (mark := MARK.fullmatch(text))):
            return False
        self.pieces[start:] = [f"{OPEN}{mark[1]}{CLOSE}"]
        self.has_marks = True
        return True


def _is_text(text: str, why: Silence) -> bool:
    if why == "icon":  # The name of an icon is one word, and a class may say "icon" of its label.
        return " " in text.strip() and text.strip()[0].isupper()
    is_phrase = len(text.split()) >= MIN_PHRASE or text.rstrip().endswith(tuple(".!?。！？"))
    return is_phrase and not MACHINE_DATA.fullmatch(text.strip())


def readable(text: str) -> str:
    line = " ".join(text.split())
    may_wrap = not line.isascii() and "\n" in text and WIDE_LETTER.search(line)
    if line.isprintable() and not may_wrap:
        return line
    return plain(WRAP.sub("", UNSEEN.sub("", text)))

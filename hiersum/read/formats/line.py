"""The text of one block as a person reads it, gathered from its inline elements."""

import re

from hiersum.language.figures import lowered, raised, settled
from hiersum.language.terms import UNSEEN
from hiersum.plain import plain
from hiersum.read.formats.roles import Effect

_WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f"
_WIDE_LETTER = re.compile(f"[{_WIDE}]")
_WRAP = re.compile(rf"\s(?<=[{_WIDE}]\s)(?:(?<=\n)|[ \t\r]*+\n)\s*+(?=[{_WIDE}])")
"""Chinese and Japanese have no spaces, so a line of the source that ends in them leaves none."""
# What depends on the rest of the line is set off by control characters until the line ends.
_OPEN, _CLOSE, _HIDE, _SHOW, _JOIN = "\x01\x02\x03\x04\x05"
_MARK = re.compile(r"\s*[\[(]?(\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,9}|[a-z*†‡]|\w+ \w{1,7})[\])]?\s*")
_MARKS = rf"(?: ?{_OPEN}[^{_CLOSE}]{{0,80}}{_CLOSE},?){{1,20}}"
_OUTER_MARKS = re.compile(
    rf"""(?<=[.!?。！？])([”’"')»]?){_MARKS}|{_MARKS}(?=[.!?。！？:]?$|[.!?] )"""
)
_HIDDEN = re.compile(f"{_HIDE}[^{_HIDE}{_SHOW}]*{_SHOW}")
_AFTER_INITIAL = re.compile(rf"(?<![AI]){_JOIN}\s+(?=[a-zß-ÿ])")
_FINISHED = str.maketrans(_OPEN + _CLOSE, "[]", _HIDE + _SHOW + _JOIN)
_BEFORE_MARK = re.compile(r"""[.!?。！？,;:”"]\Z""")
_BEFORE_CENTS = re.compile(r"[$£€¥₹] ?[\d.,]*\d[.,]\Z")
_MARKED_CENTS = re.compile(rf"(?<=\d[.,]){_OPEN}(\d\d){_CLOSE}(?= ?[$£€])")
_MACHINE_DATA = re.compile(r"""[\[{]\s*["\[{].*[\]}]|\S*\d\S*""", re.DOTALL)
MAX_PIECES = 200
"""An element with more runs of text is no icon or mark. Higher, and nested ones cost time."""
MIN_PHRASE = 5
"""Words from which a hidden span may be folded text. Fewer, and sort keys get into sentences."""


class Line:
    """The runs of text since the last block edge. An element is known by its first run."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.is_plain = True
        """Whether its pieces need only be joined."""
        self.number = 0
        """How many lines came before it."""
        self._omitted: tuple[int, int, Effect, str] = (-1, 0, "", "")
        """The line, piece, reason and text of what was last left out."""

    def since(self, start: int) -> str:
        return "".join(self.pieces[start : start + MAX_PIECES])

    def before(self, start: int) -> str:
        return "".join([piece[-20:] for piece in self.pieces[max(0, start - 3) : start]])

    def is_initial(self) -> bool:
        """Whether it is only a drop cap, which belongs to the next line."""
        return len(text := self.since(0).strip()) <= 3 and text.endswith(_JOIN)

    def finished(self, raw: str, has_opener: bool) -> str:
        """A note's mark within a sentence stays, so that a quotation is the page's wording."""
        self.is_plain = True
        raw = _AFTER_INITIAL.sub("", raw if has_opener else _HIDDEN.sub("", raw))
        if _OPEN in raw:
            raw = _MARKED_CENTS.sub(r"\1", raw)
            raw = _OUTER_MARKS.sub(r"\1", " ".join(_WRAP.sub("", raw).split()))
        return settled(raw.translate(_FINISHED))

    def apply(self, effect: Effect, start: int) -> None:
        """Give the element that began at this piece, and ends here, its effect."""
        text = self.since(start)
        if effect in ("raised", "note", "cents", "lowered"):
            self._shift(effect, start, text)
        elif effect == "initial":
            if len(text.strip()) <= 2 and text.isupper():
                self._put(start, text.strip() + _JOIN)
        elif effect == "badge":
            self.pieces[start:] = [" ", *self.pieces[start:], " "]
        elif effect == "hidden" and _is_phrase(text):
            self._put(start, _HIDE + "".join(self.pieces[start:]) + _SHOW)
        elif not (_is_phrase(text) if effect == "folded" else effect == "icon" and _is_label(text)):
            self._omit(effect, start, text)

    def mark(self, start: int, text: str) -> bool:
        """Set off a note's mark, if this can be one."""
        if not (self.before(start).strip() and (mark := _MARK.fullmatch(text))):
            return False
        self._put(start, f"{_OPEN}{mark[1]}{_CLOSE}")
        return True

    def _shift(self, effect: Effect, start: int, text: str) -> None:
        """A note's mark has brackets, or a stop before it. An exponent has neither."""
        before, is_cents = self.before(start), len(text) == 2 and text.isdecimal()
        if _OPEN in text or len(text) > 40 or len(self.pieces) > start + MAX_PIECES:
            return  # A mark already, or small print.
        if effect == "lowered":
            self._put(start, lowered(text) if before[-1:].strip() or text.isdecimal() else text)
        elif is_cents and _BEFORE_CENTS.search(before):
            return
        elif effect == "cents":
            if is_cents and before.rstrip()[-1:].isdecimal():
                self._put(start, raised(text))
            elif before[-1:].isdecimal() and re.match(r"\d+[/⁄]\d", text):
                self._put(start, f" {text}")
        elif not (
            (text.lstrip()[:1] == "[" or _BEFORE_MARK.search(before)) and self.mark(start, text)
        ):
            is_figure = effect == "raised" or text.isdecimal()
            is_words = "[" in text or (not before[-1:].strip() and any(map(str.isalpha, text)))
            self._put(start, raised(text) if is_figure and not is_words else text)

    def _omit(self, why: Effect, start: int, text: str) -> None:
        del self.pieces[start:]
        line, at, earlier, other = self._omitted
        is_next = line == self.number and not self.since(at).strip()
        if is_next and text.strip() and other.strip() and {why, earlier} == {"aid", "decoration"}:
            # A price, given once for the eye and once for the ear, is read once.
            self.pieces.append(text if why == "decoration" else other)
        elif why == "aid" and self.before(start)[-1:].isdecimal():  # As the "+" in "1+1/2".
            self.pieces.append(" ")
        self._omitted = (self.number, start, why, text)

    def _put(self, start: int, text: str) -> None:
        self.pieces[start:] = [text]
        self.is_plain = False


def _is_label(text: str) -> bool:
    """The name of an icon is one word, and a class may say "icon" of its label."""
    return " " in text.strip() and text.strip()[0].isupper()


def _is_phrase(text: str) -> bool:
    is_long = len(text.split()) >= MIN_PHRASE or text.rstrip().endswith(tuple(".!?。！？"))
    return is_long and not _MACHINE_DATA.fullmatch(text.strip())


def readable(text: str) -> str:
    if text.isprintable() and "  " not in text:  # As most links and labels are.
        return text.strip()
    line = " ".join(text.split())
    may_wrap = not line.isascii() and "\n" in text and _WIDE_LETTER.search(line)
    if line.isprintable() and not may_wrap:
        return line
    return plain(_WRAP.sub("", UNSEEN.sub("", text)))

"""What sort of thing changed in a sentence, as far as the sentence alone can tell."""

import re
from typing import Literal

from hiersum.changes.marks import TOKEN, differing, marked
from hiersum.changes.prices import DIGIT, changes_price
from hiersum.changes.records import Difference
from hiersum.changes.vocabulary import CHECKSUM, COUNTER, STOCK, UPDATED, calendar

ChangeKind = Literal["offer", "trivial", "timestamp", "figure", "text"]
"""
offer      a price or a stock status
trivial    nothing, or what changes by itself, as an age does
timestamp  a date or a checksum, which may do so
figure     any other figure
text       anything else
"""

MAX_TIMESTAMP_LINE = 140
"""A longer sentence is text, whatever changed in it. Lower, and a byline with a date is too."""
MIN_SENTENCE_WORDS = 5
"""With fewer, a full stop does not make a sentence of "Posted 3 May."."""
MAX_UNIT_WORDS = 2
"""How many words may change with a figure, as "comment" does to "comments"."""
FULL_STOP = re.compile(r"[.!?。！？।؟]\W*$")
BETWEEN_ITEMS = re.compile(r"[,:;] | [·•] |[、，：]")
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")
UNROUND = re.compile(r"[1-46-9](?![.,]?\d)")


def change_kind(was: str, now: str, language: str) -> ChangeKind:
    if "".join(was.split()) == "".join(now.split()):
        return "trivial"
    was, now = was.lower(), now.lower()
    if changes_price(was, now):
        return "offer"
    if max(len(was), len(now)) > MAX_TIMESTAMP_LINE:
        return "text"
    patterns, is_prose = calendar(language), is_sentence(was) and is_sentence(now)

    def same_without(*varying: re.Pattern[str]) -> bool:
        a, b = was, now
        for pattern in varying:
            a, b = pattern.sub("\0", a), pattern.sub("\0", b)
        return a == b and was != now

    if not is_prose and _is_reordered(was, now):
        return "trivial"
    spans = differing(Difference(was, now))
    # From one round number to another, "500 downloads" is a plan's limit and not a counter.
    volatile = [COUNTER] if UNROUND.search(" ".join(spans)) and not is_prose else []
    if not (is_prose and patterns.years.search(was)):
        volatile.append(patterns.age)
    # After some days, an age gives way to the date.
    if UPDATED.search(now) or bool(patterns.age.search(was)) > bool(patterns.age.search(now)):
        volatile += [patterns.date, CHECKSUM]
    if same_without(*volatile):
        return "trivial"
    if STOCK.search(was) or STOCK.search(now):
        return "offer" if not is_prose or DIGIT.search(was + now) else "text"
    if not is_prose and same_without(CHECKSUM, patterns.date, *volatile):
        return "timestamp"
    is_figure = all(DIGIT.search(s) and len(words_in(s)) <= MAX_UNIT_WORDS for s in spans)
    return "figure" if is_figure else "text"


def _is_reordered(was: str, now: str) -> bool:
    """Whether the same three or more items, such as tags, are only given in another order."""
    old, new = (sorted(BETWEEN_ITEMS.split(text)) for text in (was, now))
    return old == new and len(old) > 2


def counts_up(was: str, now: str) -> bool:
    """Whether the line's only figure is a whole number that has grown."""
    old, new = (FIGURE.findall(THOUSANDS.sub("", text)) for text in (was, now))
    is_count = len(old) == len(new) == 1 and (old[0] + new[0]).isdigit()
    return is_count and int(old[0]) < int(new[0])


def cues_of(was: str, now: str) -> tuple[str, ...]:
    """The words at a changed figure, which say what it counts; or "" where it stands alone."""
    pieces = marked(Difference(was, now))[1]
    cues = []
    for n, piece in enumerate(pieces):
        words = words_in(piece.text)
        cues += words if piece.differs else words[: n > 0] + words[-1:] * (n + 1 < len(pieces))
    return tuple(dict.fromkeys(cues)) or ("",)


def is_sentence(text: str) -> bool:
    return bool(FULL_STOP.search(text[-6:])) and len(words_in(text)) >= MIN_SENTENCE_WORDS


def words_in(text: str) -> list[str]:
    """In lower case, without the figures. In a script without spaces, each character is one."""
    return [token for token in TOKEN.findall(text.lower()) if token[0].isalpha()]

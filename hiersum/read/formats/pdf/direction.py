"""Arabic, Hebrew and the like: from where a line's letters stand to the order of reading.

PDFium's own order depends on how the file was made, and may be backwards within words or between
them. So this undoes the common cases of Unicode's bidirectional algorithm (UAX #9).
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import bidirectional

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
MIN_SPACE = 0.24
"""In ems. Lower, and a letter that joins no other ends its word; higher, and words run together."""
LAM = "\N{ARABIC LETTER LAM}"
# These match a line's classes: R and L for the letters of each direction, 9 for digits, and S, T
# and N for what may stand within a number, beside one, and anywhere else.
CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "9", "AN": "9", "CS": "S", "ES": "S", "ET": "T"}
FORWARDS = re.compile("L(?:[^R]*[L9])?|T*+9(?:S?9)*T*")
BACKWARDS = re.compile("R(?:[^L]*R)?")
BRACKETS = {side: pair for pair in ("()", "[]", "{}", "«»") for side in pair}


class Letter(NamedTuple):
    text: str
    position: int
    """Among the characters of its page."""
    left: float
    right: float
    """Both are in ems."""


def is_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def in_reading_order(line: Iterable[Letter], on_such_a_page: bool) -> list[Letter]:
    letters = list(_spaced(_from_the_left(line)))
    if on_such_a_page or is_right_to_left("".join(letter.text for letter in letters)):
        return list(_with_brackets(_from_the_right(letters)))
    for run in BACKWARDS.finditer(_classes_of(letters)):
        part = slice(*run.span())
        letters[part] = _from_the_right(letters[part])
    return letters


def _from_the_left(line: Iterable[Letter]) -> list[Letter]:
    # A space that PDFium has made up has no width, and may stand anywhere.
    letters = [each for each in line if each.right > each.left or not each.text.isspace()]
    bases = [each for each in letters if bidirectional(each.text) != "NSM"]

    def place(letter: Letter) -> tuple[float, bool, bool]:
        """A vowel sign is read after its letter. In a ligature, lam is read first."""
        middle, is_sign = (letter.left + letter.right) / 2, bidirectional(letter.text) == "NSM"
        if is_sign:
            letter = next((base for base in bases if base.left <= middle <= base.right), letter)
        return letter.left + letter.right, not is_sign, letter.text == LAM

    return sorted(letters, key=place)


def _spaced(letters: list[Letter]) -> Iterator[Letter]:
    edge = letters[0].left if letters else 0
    for letter in letters:
        if letter.left - edge > MIN_SPACE:
            yield letter._replace(text=" ")
        yield letter
        edge = max(edge, letter.right)


def _from_the_right(letters: list[Letter]) -> list[Letter]:
    """Numbers and Latin words still run from the left."""
    letters = list(letters)
    for run in FORWARDS.finditer(_classes_of(letters)):
        part = slice(*run.span())
        letters[part] = letters[part][::-1]
    return letters[::-1]


def _classes_of(letters: Iterable[Letter]) -> str:
    return "".join(CLASSES.get(bidirectional(letter.text), "N") for letter in letters)


def _with_brackets(letters: list[Letter]) -> Iterator[Letter]:
    """A file may name a bracket by its look or by its meaning, so the space before it decides."""
    before = " "
    for letter in letters:
        pair = BRACKETS.get(letter.text)
        yield letter._replace(text=pair[not before.isspace()]) if pair else letter
        before = letter.text

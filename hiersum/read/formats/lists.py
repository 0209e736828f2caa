"""The labels of a list's items, as a browser shows them."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from hiersum.model.content import Block

_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")
_NUMBER = re.compile(r"\s*(-?[0-9]{1,9})(?![0-9])")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


class Numbering:
    """That of one <ol>."""

    def __init__(self, attributes: Mapping[str, str]) -> None:
        self.type = attributes.get("type", "1")
        if style := _STYLE.search(attributes.get("style", "")):
            letter = "i" if style[2] == "roman" else "a"
            self.type = letter.upper() if style[1] == "upper" else letter
        self.step = -1 if "reversed" in attributes else 1
        self.next = number_in(attributes.get("start"), 1)
        self.is_countdown = self.step < 0 and "start" not in attributes
        self.items: list[int] = []
        """The number of each item's first block."""

    def marker(self, attributes: Mapping[str, str], block: int) -> str:
        number = number_in(attributes.get("value"), self.next)
        self.next = number + self.step
        self.items.append(block)
        return f"{numeral(number, attributes.get('type', self.type))}."

    def close(self, blocks: list[Block]) -> None:
        """A list that counts down begins with its length, which is only now known."""
        for number, item in enumerate(reversed(self.items) if self.is_countdown else (), 1):
            if item < len(blocks):
                blocks[item] = replace(blocks[item], marker=f"{numeral(number, self.type)}.")


def numeral(number: int, kind: str) -> str:
    """In the style of one of HTML's list types: 1, a, A, i or I."""
    if kind not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    text = ""
    while kind in "aA" and number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) + text
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        text += letters * count
    return text.upper() if kind.isupper() else text


def number_in(value: str | None, default: int) -> int:
    return int(found[1]) if value and (found := _NUMBER.match(value)) else default

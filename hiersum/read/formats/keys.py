"""A hash by which a block is known again on other pages."""

import re
import zlib

from hiersum.language.dates import month_names, weekday_names
from hiersum.model.content import BlockKind

MAX_STAMP = 120
"""The longest line whose date is ignored. Longer, and an edited date in a paragraph is missed."""
PLACE_BITS = 31  # With a text's 32, a key fits a signed 64-bit number.
STAMPED = re.compile(
    r"""\d(?:
    (?<=(?:19|20)\d)\d(?!\d) | :\d\d | [./-]\d\d?[./-]\d\d   # 2024, 9:30, 3/5/24
    | \ \w+\ ago | \.\d+\ ?m?s(?:ec|\b) | \ of\ \d+$         # 3 days ago, 0.04 s, 2 of 9
    )""",
    re.VERBOSE,
)
_NAMES = "|".join(sorted(name[:3] for name in month_names("en") | weekday_names("en")))
DATE_OR_NUMBER = re.compile(rf"\d+(?:st|nd|rd|th)?|\b(?:{_NAMES})[a-z]{{0,6}}\b", re.IGNORECASE)


def block_key(text: str, kind: BlockKind, place: int) -> int:
    """The same for a block and its repeats, though a short one's date may vary. A price may not."""
    if len(text) <= MAX_STAMP and kind != "heading" and STAMPED.search(text):
        masked = DATE_OR_NUMBER.sub("0", text)
        # A date that fills a table's cell is data.
        text = masked if kind != "cell" or any(map(str.isalpha, masked)) else text
    return zlib.crc32(text.encode()) << PLACE_BITS | place >> 1


def place_of(key: int) -> int:
    """The part of a key that is the same for all the blocks in one place."""
    return key & (1 << PLACE_BITS) - 1


def text_of(key: int) -> int:
    """The part of a key that is the same for a text in any place."""
    return key >> PLACE_BITS

"""What a site repeats from page to page, and what is left of a page without it."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hiersum.model.content import Block, Kind

MIN_PAGES, MIN_SHARE, NEARLY_ALL = 3, 0.1, 0.8
MIN_LEFT = 0.1
MAX_STAMP = 120
STAMPED = re.compile(
    r"""\d(?:
    (?<=(?:19|20)\d)\d(?!\d) | :\d\d | [./-]\d\d?[./-]\d\d   # 2024, 9:30, 3/5/24
    | \ \w+\ ago | \.\d+\ ?m?s(?:ec|\b) | \ of\ \d+$         # 3 days ago, 0.04 s, 2 of 9
    )""",
    re.VERBOSE,
)
DATE_OR_NUMBER = re.compile(
    r"\d+(?:st|nd|rd|th)?|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\b",
    re.IGNORECASE,
)


class Template(Struct, frozen=True):
    repeated: frozenset[int] = frozenset()
    """The keys of the blocks that stand on a tenth of the pages."""
    everywhere: frozenset[int] = frozenset()
    """Of those, the ones that stand on nearly all."""

    def __or__(self, other: "Template") -> "Template":
        return Template(self.repeated | other.repeated, self.everywhere | other.everywhere)

    def strip(self, blocks: Sequence[Block]) -> list[Block]:
        """A page's own blocks. It never loses its only text."""
        own = [block for block in blocks if not block.aside]
        uncommon = [block for block in own if block.key not in self.everywhere]
        distinct = [block for block in uncommon if block.key not in self.repeated]
        # On a small site, the versions of one page repeat each other as a template would.
        if distinct and length(distinct) >= MIN_LEFT * length(uncommon):
            return distinct
        return uncommon or own or list(blocks)


def block_key(text: str, kind: Kind, place: int) -> int:
    """The same for a block and its repeats, though a short one's date may vary. A price may not."""
    if len(text) <= MAX_STAMP and kind != "heading" and STAMPED.search(text):
        masked = DATE_OR_NUMBER.sub("0", text)
        # A date that fills a table's cell is data.
        text = masked if kind != "cell" or any(map(str.isalpha, masked)) else text
    return zlib.crc32(text.encode()) << 31 | place >> 1


def find_template(pages: Sequence[Iterable[int]]) -> Template:
    """The template of one site, from the block keys of each of its pages."""
    counts: Counter[int] = Counter()
    for keys in pages:
        counts.update(keys)
    least = 2 if len(pages) == 2 else max(MIN_PAGES, MIN_SHARE * len(pages))
    repeated = frozenset(key for key, count in counts.items() if count >= least)
    everywhere = frozenset(key for key in repeated if counts[key] > NEARLY_ALL * len(pages))
    return Template(repeated, everywhere)


def length(blocks: Iterable[Block]) -> int:
    """How much text there is outside menus of links."""
    return sum(len(block.text) for block in blocks if not block.linked)

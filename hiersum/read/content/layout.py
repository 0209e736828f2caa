"""A page's blocks, with what each step of finding its main text has learnt about them."""

import re
from collections.abc import Iterable

from hiersum.language.dates import ANY_YEAR
from hiersum.model.content import Block
from hiersum.read.content.template import Template
from hiersum.read.formats.parse import Parse, Region
from hiersum.read.formats.regions import Totals, covered

FULL_STOP = re.compile(r"""[.!?…。！？।؟][\]"'”’»)）」]*$""")
MIN_SENTENCE, MIN_PARAGRAPH = 25, 150
"""Characters from which a block is prose, with a full stop and without. Lower, and labels are."""
MIN_PROSE = 100
"""Characters of prose from which a page says something. Lower, and a sidebar's remark does."""
NEAR_TITLE = 3
"""Blocks from the title in which a date is the page's. Further, and it may be an event's."""
DATES = frozenset({"published", "byline", "time"})
NO_PROSE = frozenset({"heading", "code", "caption"})


class Layout:
    """Each list has a value for each of the page's blocks."""

    def __init__(self, page: Parse, template: Template) -> None:
        blocks, repeated, fixed = page.blocks, template.repeated, template.fixed
        self.page, self.blocks, self.template = page, blocks, template
        self.repeated = [block.key in repeated for block in blocks]
        self.fixed = [block.key in fixed for block in blocks]
        self.kept = [not block.aside for block in blocks]
        self.foreign = [False] * len(blocks)
        """Whether it is a reader's comment, or stands for another page."""
        self.sentences = [0 if b.aside or b.linked else prose_in(b) for b in blocks]
        self.count_prose()
        self.title = self.find_title()
        self.zone = self.main = Region(0, len(blocks))
        """The element that holds its content, and the main region if it declares one."""

    def count_prose(self) -> None:
        """How much of the sentences is kept, and neither fixed nor foreign."""
        flags = zip(self.sentences, self.kept, self.fixed, self.foreign, strict=True)
        self.prose = Totals([size * (kept and not (a or b)) for size, kept, a, b in flags])

    def leave_out(self, regions: Iterable[Region]) -> None:
        self._set(self.kept, regions, False)

    def mark_foreign(self, regions: Iterable[Region], value: bool = True) -> None:
        self._set(self.foreign, regions, value)

    def _set(self, flags: list[bool], regions: Iterable[Region], value: bool) -> None:
        if regions := list(regions):
            counts = covered(len(flags), regions)
            flags[:] = [value if count else flag for flag, count in zip(flags, counts, strict=True)]
            self.count_prose()

    def has_title(self, region: Region) -> bool:
        return region.start <= self.title < region.end

    @property
    def has_prose(self) -> bool:
        return self.prose.whole >= MIN_PROSE

    def is_near_title(self, number: int) -> bool:
        return self.title >= 0 and abs(number - self.title) <= NEAR_TITLE

    def is_item(self) -> bool:
        """Whether it is a post or a product: it says so, or it has a date by its title."""
        if self.page.declared_type:
            return self.page.declared_type == "item"
        dates = {
            note.block
            for note in self.page.notes
            if note.kind in DATES and self.foreign[note.block : note.block + 1] == [False]
            if ANY_YEAR.search(note.text)
        }
        near = [self.blocks[number] for number in dates if self.is_near_title(number)]
        # The first item of an archive has a date too.
        is_alone = len(dates) == len(near) and not any(block.nest for block in near)
        return any(not (b.nest and b.links) for b in near) and (is_alone or self.prose.whole > 0)

    def find_title(self) -> int:
        """The number of the heading that the page's title holds, else of its first <h1>, or -1."""
        blocks, named = self.blocks, self.page.headings
        headings = [n for n, b in enumerate(blocks) if b.level and not (b.aside or self.fixed[n])]
        first = next((n for n in headings if blocks[n].level == 1 and not blocks[n].linked), -1)
        # After the heading of an entry, one that reads as the title is a part of that entry.
        end = next((n for n in headings if blocks[n].linked and blocks[n].level < 3), len(blocks))
        likely = [n for n in headings if blocks[n].text in named and not blocks[n].linked]
        likely = [n for n in likely if n < end or blocks[n].level == 1]
        best = min(likely, key=lambda n: (blocks[n].level, -len(blocks[n].text)), default=-1)
        return first if best < 0 or (0 <= first < best and blocks[best].level > 1) else best


def prose_in(block: Block) -> int:
    """Its length if it is sentences, else 0. An ideograph counts as three letters."""
    text = block.text
    size = len(text) * (3 if text[-1] >= "\u3000" else 1)
    if size < MIN_SENTENCE or block.linked or block.kind in NO_PROSE:
        return 0
    if block.links and 2 * sum(map(len, block.link_texts)) > len(text):
        return 0
    return size if size >= MIN_PARAGRAPH or text[-1] == "." or FULL_STOP.search(text[-4:]) else 0

"""What one page's markup says about which of its parts are not its own text."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from hiersum.model.content import Block
from hiersum.read.formats.parse import Region

MENU_SHARE = 0.7
"""Of a region's text, in links, for a class such as "menu" to be believed. Lower, dishes go."""
MAX_HEADER_BLOCKS = 5
"""How far before the main element its title may stand. Further, and menus come with it."""
MAX_HERO = 3
"""Blocks of a main element that may be only a page's opening. More, and sidebars are read."""


class Totals:
    """Sums of a number for each block, over any run of blocks."""

    def __init__(self, values: Iterable[int]) -> None:
        self.sums = [0, *accumulate(values)]
        self.whole = self.sums[-1]

    def __call__(self, region: Region) -> int:
        return self.sums[region.end] - self.sums[region.start]


def covered(size: int, regions: Iterable[Region]) -> list[int]:
    """For each of so many blocks, how many of the regions hold it."""
    edges = [0] * (size + 1)
    for region in regions:
        edges[region.start] += 1
        edges[region.end] -= 1
    return list(accumulate(edges[:-1]))


def holds(outer: Region | None, inner: Region | None) -> bool:
    return bool(outer and inner and outer.start <= inner.start and inner.end <= outer.end)


def mark_asides(blocks: list[Block], regions: Sequence[Region]) -> list[Block]:
    """Mark the blocks in menus, footers and dialogs, and those outside the main region."""
    if not (regions := [region for region in regions if region.role]):
        return blocks
    page = Landmarks(blocks, regions)
    marks = covered(len(blocks), [*filter(page.is_aside, regions), *page.outside_main()])
    return [replace(b, aside=True) if mark else b for b, mark in zip(blocks, marks, strict=True)]


class Landmarks:
    def __init__(self, blocks: Sequence[Block], regions: Sequence[Region]) -> None:
        self.blocks, self.regions = blocks, regions
        self.size = Totals([len(block.text) for block in blocks])
        self.text = Totals([0 if block.linked else len(block.text) for block in blocks])
        self.titles = Totals([block.level == 1 and not block.linked for block in blocks])
        main = max((r for r in regions if r.role == "main"), key=self.text, default=None)
        articles = [region for region in regions if region.role == "article"]
        # Some themes put the main element within the article, below its title.
        self.main = next((article for article in articles if holds(article, main)), main)
        self.content = self.main or max(articles, key=self.text, default=None)

    def is_aside(self, region: Region) -> bool:
        role, is_within = region.role, holds(self.content, region)
        has_all = self.text(region) == self.text.whole > 0
        if role == "hidden":  # A script may reveal the whole page once it has loaded.
            return not (has_all or holds(region, self.main) or self.is_page(region))
        if role in ("dialog", "consent"):
            is_notice = role == "dialog" or (region.has_control and not is_within)
            return is_notice and not (has_all or holds(region, self.main) or self.is_page(region))
        if role == "aside" and not self.main:
            return not self.is_page(region)
        if holds(region, self.main):
            return False
        if role in ("aside", "breadcrumbs"):
            return not self.is_page(region)
        if role == "complementary" and self.content and not is_within:
            return not (holds(region, self.content) or self.titles(region))
        is_menu = self.text(region) <= (1 - MENU_SHARE) * self.size(region)
        return role in ("complementary", "boilerplate") and is_menu and not self.titles(region)

    def is_page(self, region: Region) -> bool:
        """Whether it has the page's text, as an element that is never closed may."""
        has_title = self.titles(region) or not (self.titles.whole or self.content)
        has_content = holds(region, self.content) or (has_title and region.role != "dialog")
        is_elsewhere = (
            self.content and self.titles(self.content) and not holds(region, self.content)
        )
        return bool(has_content and not is_elsewhere) and self.text(region) > self.text.whole / 2

    def outside_main(self) -> list[Region]:
        """All but the main region, its title, and what a server streams into hidden elements."""
        main, blocks = self.main, self.blocks
        if not main or not self.is_substantial(main):
            return []
        near = range(main.start - 1, max(0, main.start - MAX_HEADER_BLOCKS) - 1, -1)
        titles = (n for n in near if blocks[n].level == 1 and not blocks[n].links)
        found = [Region(0, main.start if self.titles(main) else next(titles, main.start))]
        end = main.end
        for region in sorted(self.regions, key=lambda region: (region.start, -region.end)):
            if region.role == "folded" and region.start >= end and not region.has_control:
                found.append(Region(end, region.start))
                end = region.end
        return found if self.is_hero(main) else [*found, Region(end, len(blocks))]

    def is_hero(self, main: Region) -> bool:
        """Whether it is only the page's opening, and sections of text follow it."""
        after = self.blocks[main.end : main.end + 2]
        is_section = len(after) == 2 and after[0].level == 2 and after[1].kind == "paragraph"
        return is_section and not after[1].linked and main.end - main.start <= MAX_HERO

    def is_substantial(self, main: Region) -> bool:
        """Whether it has a tenth of the text or, as a page of links may have none, half of all."""
        text, size = self.text, self.size
        return text(main) >= text.whole / 10 or size(main) >= size.whole / 2

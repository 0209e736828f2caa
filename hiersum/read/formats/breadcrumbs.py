"""The sections that a page says it lies in."""

import re
from collections.abc import Sequence

from hiersum.model.content import Block, Crumb
from hiersum.read.formats.parse import Region, is_same_page

ARROW = re.compile(r"\s*[›»>→/]\s*")
MAX_CRUMBS = 12
"""Links in a trail. More, and it is a menu, or a wrapper whose class only mentions one."""
MAX_BLOCKS_BEFORE = 3
"""How far before the title a trail without a class may stand. Further, and prose is mistaken."""


def unmarked_trails(blocks: Sequence[Block]) -> list[Region]:
    """A line above the title that reads as "Home > Guides > Bees", though no class says so."""
    title = next((n for n, block in enumerate(blocks) if block.level == 1 and not block.linked), 0)
    near = range(max(0, title - MAX_BLOCKS_BEFORE), title)
    return [Region(n, n + 1, "breadcrumbs") for n in near if _is_trail(blocks[n])]


def _is_trail(block: Block) -> bool:
    if not 0 < len(block.links) <= MAX_CRUMBS:
        return False
    steps = ARROW.split(block.text.rpartition(": ")[2], MAX_CRUMBS)
    return len(steps) > 1 and tuple(steps[:-1]) == block.link_texts[: len(steps) - 1]


def shown_breadcrumbs(url: str, blocks: Sequence[Block], regions: Sequence[Region]) -> list[Crumb]:
    """The links of the first trail, which may be one element or one for each of its steps."""
    trails = [r for r in regions if r.role == "breadcrumbs" and r.end - r.start <= 2 * MAX_CRUMBS]
    numbers = sorted({number for trail in trails for number in range(trail.start, trail.end)})
    crumbs: dict[str, Crumb] = {}
    for block in (blocks[number] for number in numbers):
        for link, text in zip(block.links, block.link_texts, strict=False):
            if not is_same_page(link, url):
                crumbs.setdefault(link, Crumb(link, text))
    return list(crumbs.values())[:MAX_CRUMBS]


def menu_breadcrumbs(url: str, blocks: Sequence[Block]) -> list[Crumb]:
    """The entries that a nested menu shows this page under."""
    entries: list[Block] = []
    for block in blocks:
        if not (block.aside and block.nest):
            entries.clear()
            continue
        while entries and len(entries[-1].nest) >= len(block.nest):
            entries.pop()
        if url in block.links:
            above = (Crumb(entry.links[0] if entry.links else "", entry.text) for entry in entries)
            return [crumb for crumb in above if crumb.url != url]
        entries.append(block)
    return []

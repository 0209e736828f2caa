"""The parts of a page that stand for other pages: cards, teasers, and the items of a link list."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from hiersum.model.content import Block
from hiersum.text.readers.parse import Parse, Region, page_name

FULL_STOP = re.compile(r"""[.!?…。！？।؟][\]"'”’»)）」]*$""")
MIN_SENTENCE, MIN_PARAGRAPH = 25, 150
"""Characters from which a block is prose, with a full stop and without. Lower, and labels are."""
MAX_LABELS = 5
"""Blocks before a card's title, such as a picture and a date. More, and prose is taken with it."""
MAX_PLAIN_CARD = 8
"""Blocks of a card that has no heading. More, and a section that opens with a link is one."""
MAX_REMARK = 40
"""Characters beside the link of a list's item, such as a date. More, and it says something."""


class Entry(NamedTuple):
    region: Region
    url: str
    is_card: bool
    """Whether it has a heading or a picture, and an element of its own. Prose seldom has."""


def is_sentence(block: Block) -> bool:
    if block.linked or block.kind in ("heading", "code", "caption"):
        return False
    size = len(block.text)
    if size >= MIN_PARAGRAPH:
        return True
    size *= 1 if block.text[-1] < "\u3000" else 3
    return size >= MIN_SENTENCE and FULL_STOP.search(block.text[-4:]) is not None


def is_list_item(block: Block) -> bool:
    """Whether it is little more than a link."""
    if block.linked or not block.links or block.kind == "heading":
        return block.linked
    remark = len(block.text) - sum(map(len, block.link_texts))
    return remark <= min(MAX_REMARK, 2 * len(block.text) // 3 + 10) and not is_sentence(block)


def entries_of(page: Parse, is_open: Sequence[bool], title: int) -> list[Entry]:
    """In reading order, among the blocks that `is_open` marks. The page's `title` is in none."""
    blocks, host = page.blocks, page_name(page.url).partition("/")[0]
    links = [n for n, b in enumerate(blocks) if b.linked and b.links and is_open[n]]
    links = [n for n in links if page_name(blocks[n].links[0]).partition("/")[0] == host]
    # A forum gives each reply the thread's title, as a link.
    subject = blocks[title].text if title >= 0 else "\0"
    heads = [n for n in links if blocks[n].level and not blocks[n].text.endswith(subject)]
    found: dict[int, Entry] = {}
    for region in page.regions if links else ():
        if region.start <= title < region.end or not is_open[region.start]:
            continue
        first, last = bisect_left(heads, region.start), bisect_left(heads, region.end)
        if last - first == 1 and opens(blocks, region, heads[first]):
            found[heads[first]] = Entry(region, blocks[heads[first]].links[0], True)
        elif last == first and region.end - region.start <= MAX_PLAIN_CARD:
            inner = links[bisect_left(links, region.start) : bisect_left(links, region.end)]
            found |= plain_card(blocks, region, inner, found)
    for head in heads:
        if head not in found:
            found[head] = Entry(run_from(blocks, head), blocks[head].links[0], False)
    kept: list[Entry] = []
    for entry in sorted(found.values(), key=lambda entry: (entry.region.start, -entry.region.end)):
        if not kept or entry.region.start >= kept[-1].region.end:
            kept.append(entry)
    return kept


def opens(blocks: Sequence[Block], region: Region, number: int) -> bool:
    """Whether only labels come before this block in the region."""
    return number - region.start <= MAX_LABELS and not any(
        block.level or is_sentence(block) for block in blocks[region.start : number]
    )


def plain_card(
    blocks: Sequence[Block], region: Region, links: Sequence[int], found: dict[int, Entry]
) -> dict[int, Entry]:
    """The smallest element with a link and some words on it, where no heading marks the link."""
    part = blocks[region.start : region.end]
    if not links or any(n in found for n in links) or not opens(blocks, region, links[0]):
        return {}
    if any(b.level or b.cell or b.nest != part[0].nest or b.marker for b in part[1:]):
        return {}
    lead = blocks[links[0]]
    url, has_picture = lead.links[0], part[0].kind == "caption" and part[0].linked
    same = sum(block.links == (url,) for block in part)
    if len(lead.links) > 1 or (same == 1 and (len(links) == len(part) or len(links) > 2)):
        return {}
    return {links[0]: Entry(region, url, has_picture or same > 1)}


def run_from(blocks: Sequence[Block], head: int) -> Region:
    """A heading that has no element around it, and what follows it."""
    end = min(len(blocks), head + MAX_PLAIN_CARD)
    ends = (n for n in range(head + 1, end) if blocks[n].level or blocks[n].aside)
    return Region(head, next(ends, end))

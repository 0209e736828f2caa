"""The parts of a page that stand for other pages: cards, teasers, and the items of a link list."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hiersum.language.dates import ANY_YEAR
from hiersum.model.content import Block
from hiersum.read.content.layout import Layout, prose_in
from hiersum.read.formats.parse import Region
from hiersum.urls import host_of

MAX_LABELS = 5
"""Blocks before a card's title, such as a picture and a date. More, and prose is taken with it."""
MAX_PLAIN_CARD = 8
"""Blocks of a card that has no heading. More, and a section that opens with a link is one."""
MAX_REMARK = 40
"""Characters beside the link of a list's item, such as a date. More, and it says something."""
MIN_DETAILS = 3
"""Items that make a card more than a pointer. Fewer, and a date and an author do."""
MAX_PLANS = 6
"""Cards with details that are a page's own. More are a catalogue of other pages."""
CUT_SHORT = re.compile(r"(?:…|\.\.\.)\W{0,4}$")


class ListEntry(NamedTuple):
    region: Region
    url: str
    is_card: bool
    """Whether it has a heading or a picture, and an element of its own. Prose seldom has."""


def is_list_item(block: Block) -> bool:
    """Whether it is little more than a link."""
    if block.linked or not block.links or block.level:
        return block.linked
    remark = len(block.text) - sum(map(len, block.link_texts))
    return remark <= min(MAX_REMARK, 2 * len(block.text) // 3 + 10) and not prose_in(block)


def entries_of(layout: Layout) -> list[ListEntry]:
    """In reading order, and none within another. The page's own title is in none."""
    blocks, links = layout.blocks, _leads_of(layout)
    # A forum gives each reply the thread's title, as a link.
    subject = blocks[layout.title].text if layout.title >= 0 else "\0"
    heads = [n for n in links if blocks[n].level and not blocks[n].text.endswith(subject)]
    found: dict[int, ListEntry] = {}
    for region in layout.page.regions if links else ():
        if layout.has_title(region) or not layout.kept[region.start]:
            continue
        inner = _between(heads, region, 2)
        if len(inner) == 1 and _opens(layout, region, inner[0]):
            found[inner[0]] = ListEntry(region, blocks[inner[0]].links[0], True)
        elif not inner and region.end - region.start <= MAX_PLAIN_CARD:
            inner = _between(links, region, MAX_PLAIN_CARD)
            is_new = inner and not any(number in found for number in inner)
            if is_new and (card := _plain_card(layout, region, inner)):
                found[inner[0]] = card
    for head in heads:
        if head not in found:
            found[head] = ListEntry(_run_from(blocks, head), blocks[head].links[0], False)
    kept: list[ListEntry] = []
    every = [*found.values(), *_teasers(layout)]
    for entry in sorted(every, key=lambda entry: (entry.region.start, -entry.region.end)):
        if not kept or entry.region.start >= kept[-1].region.end:
            kept.append(entry)
    plans = [] if layout.page.declared_type else [e for e in kept if _is_plan(blocks, e.region)]
    return [entry for entry in kept if entry not in plans] if len(plans) <= MAX_PLANS else kept


def _is_plan(blocks: Sequence[Block], card: Region) -> bool:
    """Whether it has a list or a table of its own, and no date as a post has."""
    part = blocks[card.start : card.end]
    details = sum(len(b.nest) > len(part[0].nest) and not b.links for b in part)
    return details >= MIN_DETAILS and not any(ANY_YEAR.search(block.text) for block in part)


def _teasers(layout: Layout) -> Iterator[ListEntry]:
    """Cards whose heading is no link. Each has two signs of standing for another page."""
    blocks, named = layout.blocks, layout.template.named
    cut = [n for n, block in enumerate(blocks) if _is_cut_short(block)]
    for region in layout.page.regions if cut or named else ():
        if region.end - region.start > MAX_PLAIN_CARD or layout.has_title(region):
            continue
        part, is_cut = blocks[region.start : region.end], bool(_between(cut, region, 1))
        heads, last = [block for block in part if block.level], part[-1]
        page = named.get(str(heads[0].key)) if heads else None
        if len(heads) > 1 or not (page or is_cut) or any(b.nest != last.nest for b in part):
            continue
        leads_on = last.linked or bool(last.links and last.text.endswith(last.link_texts[-1]))
        signs = bool(page) + is_cut + leads_on + (bool(page) and region.role == "article")
        url = page or next(reversed(last.links), "")
        texts = sum(map(bool, layout.sentences[region.start : region.end])) or is_cut
        if signs > 1 and host_of(url) == host_of(layout.page.url) and 0 < texts <= 1 + bool(page):
            yield ListEntry(region, url, True)


def _is_cut_short(block: Block) -> bool:
    """Whether it is prose that ends in "…", but for a link such as "Read more"."""
    if "…" not in block.text and "..." not in block.text:
        return False
    text = block.text.removesuffix(block.link_texts[-1]) if block.links else block.text
    return block.is_prose and len(text) > MAX_REMARK and bool(CUT_SHORT.search(text[-8:]))


def _leads_of(layout: Layout) -> list[int]:
    """The blocks that are a link to another of the site's pages, but not to a tag or an author."""
    page = layout.page
    host, labels = host_of(page.url).removeprefix("www."), {note.url for note in page.notes}
    linked = [(n, b.links[0]) for n, b in enumerate(page.blocks) if b.linked and b.links]
    others = {url for _, url in linked} - labels
    others = {url for url in others if host_of(url).removeprefix("www.") == host}
    return [number for number, url in linked if layout.kept[number] and url in others]


def _between(numbers: Sequence[int], region: Region, most: int) -> Sequence[int]:
    first = bisect_left(numbers, region.start)
    return numbers[first : min(bisect_left(numbers, region.end, first), first + most)]


def _opens(layout: Layout, region: Region, number: int) -> bool:
    """Whether only labels come before this block in the region."""
    return number - region.start <= MAX_LABELS and not any(
        layout.blocks[n].level or layout.sentences[n] for n in range(region.start, number)
    )


def _plain_card(layout: Layout, region: Region, links: Sequence[int]) -> ListEntry | None:
    """An element with a link and some words on it, where no heading marks the link."""
    part, lead = layout.blocks[region.start : region.end], layout.blocks[links[0]]
    if any(b.level or b.cell or b.marker or b.nest != part[0].nest for b in part[1:]):
        return None
    same = sum(block.links == lead.links for block in part)
    is_menu = same == 1 and (len(links) == len(part) or len(links) > 2)
    if len(lead.links) > 1 or is_menu or not _opens(layout, region, links[0]):
        return None
    has_picture = part[0].kind == "caption" and part[0].linked
    return ListEntry(region, lead.links[0], has_picture or same > 1)


def _run_from(blocks: Sequence[Block], head: int) -> Region:
    """A heading that has no element around it, and what follows it."""
    end = min(len(blocks), head + MAX_PLAIN_CARD)
    ends = (n for n in range(head + 1, end) if blocks[n].level or blocks[n].aside)
    return Region(head, next(ends, end))

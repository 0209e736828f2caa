"""Cards for other pages: no part of a page's text, unless they are all that it has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hiersum.language.figures import PRICE
from hiersum.read.content.entries import ListEntry, is_list_item
from hiersum.read.content.layout import Layout
from hiersum.read.formats.parse import Region
from hiersum.read.formats.regions import covered, holds

MAX_CARD = 700
"""Characters of a card. Longer, and a section under a linked heading is lost."""
MAX_RELATED = 6
"""Cards under a heading of the template. More are what the page is for, and count as listed."""


class Cards(NamedTuple):
    listed: list[ListEntry]
    """The entries of the pages that this one lists, whether or not they stay in its text."""
    teasers: list[Region]
    """Those that stay beside a shorter text of its own, and count as shared."""


def leave_out_cards(layout: Layout, entries: Sequence[ListEntry]) -> Cards:
    entries = [e for e in entries if any(layout.kept[e.region.start : e.region.end])]
    is_item, prose = layout.is_item(), layout.prose
    if is_item:
        layout.leave_out(_related_links(layout))
    if not entries:
        return Cards([], [])
    if not (layout.has_prose or is_item or prose.sums[entries[0].region.start]):
        return Cards(_own_entries(layout, entries), [])

    def size(region: Region) -> int:
        return sum(len(block.text) for block in layout.blocks[region.start : region.end])

    short = [entry for entry in entries if size(entry.region) <= MAX_CARD]
    related = set(_related_cards(layout, short, is_item))
    cards = [entry.region for entry in short if entry.is_card and entry not in related]
    is_gallery = sum(map(size, cards)) > prose.whole
    # A card with a price may be a plan, which no other page shows.
    staying = [] if is_item else [c for c in cards if is_gallery or _has_price(layout, c)]
    layout.leave_out([*(entry.region for entry in related), *set(cards).difference(staying)])
    unlisted = related if len(related) <= MAX_RELATED or is_item else set()
    return Cards([e for e in entries if e not in unlisted], staying)


def _has_price(layout: Layout, card: Region) -> bool:
    numbers = (n for n in range(card.start, card.end) if not layout.sentences[n])
    return any(PRICE.search(layout.blocks[n].text) for n in numbers if not layout.blocks[n].level)


def _own_entries(layout: Layout, entries: Sequence[ListEntry]) -> list[ListEntry]:
    """Of a page that only lists: those in its content element, and not its sidebar's."""
    inside = [entry for entry in entries if holds(layout.zone, entry.region)]
    varying = [e for e in inside if not all(layout.fixed[e.region.start : e.region.end])]
    # On a small site, every list may show the same few posts.
    own = varying or (inside if layout.zone.role else [])
    layout.leave_out(entry.region for entry in set(entries).difference(own))
    return own


def _related_cards(
    layout: Layout, entries: Sequence[ListEntry], is_item: bool
) -> Iterator[ListEntry]:
    """Those that the template sets beside the text: under its heading, or outside the zone."""
    boxes = (r for r in layout.page.regions if r.role == "related" and not layout.has_title(r))
    in_box = covered(len(layout.blocks), boxes)
    end, is_headed = -1, False
    for entry in entries:
        start = entry.region.start
        if start != end:  # Else it goes with the one before.
            has_title = entry.is_card or layout.blocks[start].level > 0
            is_headed = has_title and _follows_label(layout, start)
        is_outside = not holds(layout.zone, entry.region) and (entry.is_card or is_item)
        if is_headed or is_outside or in_box[start]:
            yield entry
        end = entry.region.end


def _follows_label(layout: Layout, number: int) -> bool:
    """Whether it stands after most of the prose, below words that many pages have."""
    before, prose = number - 1, layout.prose
    is_label = before > layout.title and layout.repeated[before] and not layout.sentences[before]
    return is_label and not layout.blocks[before].aside and 2 * prose.sums[number] >= prose.whole


def _related_links(layout: Layout) -> Iterator[Region]:
    """Lists of bare links that end a post, below a heading of the template."""
    blocks, end = layout.blocks, 0
    for number, block in enumerate(blocks):
        is_heading = block.level and layout.fixed[number] and number >= end
        if is_heading and layout.prose.sums[number] == layout.prose.whole and number > layout.title:
            end = number + 1
            while end < len(blocks) and not blocks[end].level and is_list_item(blocks[end]):
                end += 1
            yield Region(number + 1, end)

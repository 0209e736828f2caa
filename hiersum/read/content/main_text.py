"""Which of a page's blocks are its own: those that stand where its content does."""

from dataclasses import dataclass

from msgspec.structs import replace

from hiersum.model.content import Block, length
from hiersum.read.content.boilerplate import leave_out_repeats, leave_out_widgets
from hiersum.read.content.cards import Cards, leave_out_cards
from hiersum.read.content.comments import leave_out_comments
from hiersum.read.content.entries import ListEntry, entries_of
from hiersum.read.content.layout import Layout
from hiersum.read.content.masthead import masthead
from hiersum.read.content.template import Template
from hiersum.read.content.zone import find_zone
from hiersum.read.formats.parse import Parse, Region

MIN_OWN = 0.1
"""With a smaller share unshared, a page is a version of others, and what they share is its own."""


@dataclass(frozen=True)
class MainText:
    blocks: list[Block]
    numbers: list[int]
    """Where each of `blocks` stands among all the page's."""
    entries: list[ListEntry]
    """Those of the pages that it lists."""
    layout: Layout


def main_text(page: Parse, template: Template) -> MainText:
    """A page never loses its only text. A document, or what the user chose, loses none."""
    layout, is_final = Layout(page, template), page.is_chosen or not page.keys
    if not is_final:
        leave_out_comments(layout)
    cards = Cards(entries_of(layout), [])
    layout.mark_foreign(entry.region for entry in cards.listed)
    if not is_final:
        find_zone(layout, cards.listed)
        leave_out_widgets(layout)
        cards = leave_out_cards(layout, cards.listed)
        leave_out_repeats(layout)
    blocks = page.blocks
    numbers = (
        [number for number, is_kept in enumerate(layout.kept) if is_kept]
        or [number for number, block in enumerate(blocks) if not block.aside]
        or list(range(len(blocks)))
    )
    shared = _shared_among(numbers, layout, cards.teasers)
    own = {n: replace(blocks[n], shared=True) if n in shared else blocks[n] for n in numbers}
    if not is_final and (motto := masthead(layout)):
        own = dict(sorted((own | motto).items()))
    return MainText([*own.values()], [*own], cards.listed, layout)


def _shared_among(numbers: list[int], layout: Layout, teasers: list[Region]) -> set[int]:
    blocks, fixed = layout.blocks, layout.fixed
    teasing = {number for region in teasers for number in range(region.start, region.end)}
    shared = {number for number in numbers if layout.repeated[number] or number in teasing}
    if versions := {number for number in shared if not fixed[number]} - teasing:
        unshared = length(blocks[number] for number in numbers if number not in shared)
        if unshared < MIN_OWN * (unshared + length(blocks[number] for number in versions)):
            shared -= versions
    return shared if len(shared) < len(numbers) else set()

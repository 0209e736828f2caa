"""The element that holds a page's content."""

from collections.abc import Sequence

from hiersum.read.content.entries import ListEntry
from hiersum.read.content.layout import Layout
from hiersum.read.formats.regions import Totals

CONTENT_SHARE = 0.85
"""Of a page's own text, in its content element. Higher, and a stray date brings in the sidebar."""
TEXT_WEIGHT = 4
"""How much more text counts than links in that share. At 1, a list of recent posts outweighs it."""


def find_zone(layout: Layout, entries: Sequence[ListEntry]) -> None:
    """The article or main region that the markup declares, or else the smallest that serves.

    It has the title, and most of the text that varies from page to page.
    """
    weight = _weights(layout, entries)
    inner = {n for entry in entries for n in range(entry.region.start + 1, entry.region.end)}
    half = weight.whole / 2
    large = [r for r in layout.page.regions if weight.sums[r.end] - weight.sums[r.start] > half]
    large = [region for region in large if region.start not in inner and region.end not in inner]
    layout.main = next((region for region in large if region.role == "main"), layout.main)
    titled = [region for region in large if layout.title < 0 or layout.has_title(region)]
    declared = (
        region
        for role in ("article", "main")
        for region in titled
        if region.role == role and not (role == "article" and layout.foreign[region.start])
    )
    enough = (region for region in titled if weight(region) >= CONTENT_SHARE * weight.whole)
    layout.zone = next(declared, None) or next(enough, layout.zone)


def _weights(layout: Layout, entries: Sequence[ListEntry]) -> Totals:
    """Cards count only on a page that is mostly made of them."""
    flags = zip(layout.blocks, layout.kept, layout.fixed, strict=True)
    sizes = [
        len(block.text) * (1 if block.linked else TEXT_WEIGHT) if kept and not fixed else 0
        for block, kept, fixed in flags
    ]
    listed = sum(sum(sizes[entry.region.start : entry.region.end]) for entry in entries)
    outweighs = TEXT_WEIGHT * layout.prose.whole > listed
    if listed and layout.has_prose and (outweighs or layout.is_item()):
        sizes = [size * (not foreign) for size, foreign in zip(sizes, layout.foreign, strict=True)]
    return Totals(sizes)

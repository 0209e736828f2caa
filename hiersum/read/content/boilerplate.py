"""The template's own parts: its widgets, and what it repeats around the content."""

from hiersum.read.content.layout import Layout
from hiersum.read.formats.parse import Region
from hiersum.read.formats.regions import Totals, holds

NAMED = frozenset({"boilerplate", "comments", "complementary", "consent", "related"})


def leave_out_widgets(layout: Layout) -> None:
    """Share buttons, forms and the like. A class may call anything so: the structure must agree."""
    blocks, fixed = layout.blocks, layout.fixed
    is_list = not (layout.prose.whole or layout.is_item())
    content = layout.main if layout.main.role else layout.zone

    def is_named_widget(region: Region) -> bool:
        prose = layout.prose(region)
        if layout.title >= 0 and not holds(content, region):
            return region.role != "complementary" or not prose or bool(layout.main.role)
        is_note = region.role == "complementary" and sentences(region)
        is_chrome = chrome(region) > (region.end - region.start) / 2
        return is_chrome and not (prose or is_note or (region.role == "related" and is_list))

    def is_widget(region: Region) -> bool:
        if layout.has_title(region) or holds(region, layout.zone):
            return False
        if region.role in NAMED and is_named_widget(region):
            return True
        is_steady = steady(region) == region.end - region.start and not blocks[region.start].cell
        return is_steady and (region.has_field or (links(region) > 0 and not sentences(region)))

    regions = [
        region
        for region in layout.page.regions
        if region.role in NAMED or (fixed[region.start] and fixed[region.end - 1])
    ]
    kept = Totals(layout.kept)
    if regions := [region for region in regions if kept(region)]:
        links, steady = Totals([block.linked for block in blocks]), Totals(fixed)
        chrome = Totals([f or b.linked or b.aside for b, f in zip(blocks, fixed, strict=True)])
        sentences = Totals(layout.sentences)
        layout.leave_out(filter(is_widget, regions))


def leave_out_repeats(layout: Layout) -> None:
    """Within the content element, what other pages share stays, but for their menus."""
    blocks, zone, main = layout.blocks, layout.zone, layout.main
    kept, repeated, fixed = layout.kept, layout.repeated, layout.fixed
    inside = range(zone.start, zone.end)
    own = [number for number in inside if kept[number] and not repeated[number]]
    text = [number for number in own if not blocks[number].linked] or own
    amid = range(text[0], text[-1]) if text else range(0)
    repeats = [number for number, is_kept in enumerate(kept) if is_kept and repeated[number]]
    # A wrapper around the whole page has the template at its edges, and little outside it.
    edges = sum(fixed[number] for number in repeats if number in inside and number not in amid)
    outside = zone.start, len(blocks) - zone.end
    is_element = zone.role in ("main", "article") or all(outside) or sum(outside) > edges
    for number in repeats:
        block, varies = blocks[number], not fixed[number]
        if number not in inside:
            is_main = bool(main.role) and main.start <= number < main.end
            kept[number] = is_main and varies and not block.linked
        elif block.linked and not block.cell:
            is_listed = number in amid or (is_element and not layout.has_prose)
            kept[number] = layout.foreign[number] or (varies and is_listed)
        else:
            kept[number] = is_element or varies or number in amid
    if zone.role == "article" and layout.has_prose:
        for number in (*range(zone.start), *range(zone.end, len(blocks))):
            kept[number] &= not blocks[number].linked
    _leave_out_empty_headings(layout)


def _leave_out_empty_headings(layout: Layout) -> None:
    """A heading of the template, or of the comments, goes with what it headed."""
    blocks, kept = layout.blocks, layout.kept
    following, end = len(blocks), len(blocks)
    headings = [
        n for n, block in enumerate(blocks) if block.level and kept[n] and n != layout.title
    ]
    for number in reversed(
        [n for n in headings if layout.repeated[n] or blocks[n].anchor == "comments"]
    ):
        following = next((n for n in range(number + 1, end) if kept[n]), following)
        end, level = number + 1, blocks[number].level
        is_empty = following == len(blocks) or 0 < blocks[following].level <= level
        kept[number] = not (is_empty and following > number + 1) and following < len(blocks)

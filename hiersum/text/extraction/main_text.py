"""Which of a page's blocks are its own: those that stand where its content does."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hiersum.model.content import Block, length
from hiersum.text.extraction.entries import Entry, entries_of, is_sentence
from hiersum.text.extraction.template import Template
from hiersum.text.readers.parse import Parse, Region
from hiersum.text.readers.regions import Totals, covered, holds

CONTENT_SHARE = 0.85
"""Of a page's own text, in its content element. Higher, and a stray date brings in the sidebar."""
LINK_WEIGHT = 4
"""Links count this much less than text in that share. At 1, lists of recent posts outweigh it."""
MIN_PROSE = 100
"""Characters of sentences from which a page says something, wherever they stand."""
MAX_CARD = 700
"""Characters of a card. Longer, and a section under a linked heading is lost."""
MAX_RELATED = 6
"""Cards under a heading of the template. More are what the page is for, and count as listed."""
MIN_OWN = 0.1
"""With a smaller share unshared, a page is a version of others, and what they share is its own."""
NAMED = frozenset({"boilerplate", "comments", "complementary", "consent", "related"})
LEFT_OUT = frozenset({"aside", "boilerplate", "breadcrumbs", "consent", "dialog"})


class MainText:
    """A page, sorted into its own blocks and the rest. It never loses its only text."""

    def __init__(self, page: Parse, template: Template) -> None:
        blocks = page.blocks
        self.page = page
        self.repeated = [block.key in template.repeated for block in blocks]
        self.fixed = [block.key in template.fixed for block in blocks]
        self.is_open = [not block.aside for block in blocks]
        """Whether each block may still be the page's own."""
        self.is_foreign = [False] * len(blocks)
        """Whether it is a reader's, or stands for another page."""
        self.is_teaser = [False] * len(blocks)
        self.sentences = [len(b.text) if is_sentence(b) else 0 for b in blocks]
        self.title = self.find_title()
        self.zone = self.main = Region(0, len(blocks))
        """The content element, and the main region around it."""
        if not page.is_chosen:
            self.leave_out_comments()
        self.entries = entries_of(page, self.is_open, self.title)
        self.mark(self.is_foreign, (entry.region for entry in self.entries), True)
        self.prose = self.own_prose()
        if not page.is_chosen:
            self.find_zone()
            self.leave_out_widgets()
            self.leave_out_cards()
            self.leave_out_template()
        self.numbers = [number for number, is_open in enumerate(self.is_open) if is_open]

    def blocks(self) -> list[Block]:
        blocks, fixed, numbers = self.page.blocks, self.fixed, self.numbers
        if not numbers:
            return [block for block in blocks if not block.aside] or list(blocks)
        shared = {n for n in numbers if self.repeated[n] or self.is_teaser[n]}
        if shared:
            varying = length(blocks[n] for n in numbers if not (fixed[n] or self.is_teaser[n]))
            if length(blocks[n] for n in numbers if n not in shared) < MIN_OWN * varying:
                shared = {n for n in shared if fixed[n] or self.is_teaser[n]}
            shared = shared if len(shared) < len(numbers) else set()
        return [replace(blocks[n], shared=True) if n in shared else blocks[n] for n in numbers]

    def mark(self, flags: list[bool], regions: Iterable[Region], value: bool) -> None:
        if regions := list(regions):
            for number, count in enumerate(covered(len(flags), regions)):
                if count:
                    flags[number] = value

    def varying(self) -> Iterator[bool]:
        return (
            is_open and not fixed for is_open, fixed in zip(self.is_open, self.fixed, strict=True)
        )

    def has_title(self, region: Region) -> bool:
        return region.start <= self.title < region.end

    def find_title(self) -> int:
        """The number of the heading that the page's title holds, else of its first <h1>, or -1."""
        blocks, named = self.page.blocks, set(self.page.headings)
        own = [n for n, is_own in enumerate(self.varying()) if is_own and blocks[n].level]
        own = [n for n in own if not blocks[n].linked]
        likely = [n for n in own if blocks[n].text in named]
        best = min(likely, key=lambda n: (blocks[n].level, -len(blocks[n].text)), default=None)
        first = next((n for n in own if blocks[n].level == 1), -1)
        return first if best is None or (0 <= first < best and blocks[best].level > 1) else best

    def own_prose(self) -> Totals:
        sizes = zip(self.sentences, self.varying(), self.is_foreign, strict=True)
        return Totals([size if is_own and not foreign else 0 for size, is_own, foreign in sizes])

    def leave_out_comments(self) -> None:
        """They follow the page's own text. On a forum they are all of it, or answer its opening."""
        page = self.page
        comments = [r for r in page.regions if r.role == "comments" and not self.has_title(r)]
        threads = (r for r in page.regions if r.role == "thread" and self.has_title(r))
        if not comments or page.declared_type == "thread" or next(threads, None):
            return
        self.mark(self.is_foreign, comments, True)
        prose = self.own_prose()
        is_post = prose.whole or page.declared_type == "item"
        last = [r for r in comments if is_post and prose.sums[r.start] >= 0.8 * prose.whole]
        last = [region for region in last if region.start > self.title]
        self.is_foreign = [False] * len(page.blocks)
        self.mark(self.is_foreign, last, True)
        self.mark(self.is_open, last, False)
        for region in last:  # Their heading may stand just before them.
            if page.blocks[region.start - 1].level and region.start - 1 != self.title:
                self.is_open[region.start - 1] = False

    def find_zone(self) -> None:
        """The article or main region that the markup declares, or else the smallest that serves."""
        blocks, regions = self.page.blocks, self.page.regions
        listed = sum(
            len(b.text)
            for b, f, v in zip(blocks, self.is_foreign, self.varying(), strict=True)
            if f and v
        )
        skips_entries = self.prose.whole >= MIN_PROSE and (
            self.is_item or self.prose.whole > listed
        )
        weight = Totals(
            [
                len(block.text) * (1 if block.linked else LINK_WEIGHT)
                if is_own and not (foreign and skips_entries)
                else 0
                for block, is_own, foreign in zip(
                    blocks, self.varying(), self.is_foreign, strict=True
                )
            ]
        )
        inner = {n for e in self.entries for n in range(e.region.start + 1, e.region.end)}
        large = [r for r in regions if weight(r) > weight.whole / 2]
        large = [r for r in large if r.start not in inner and r.end not in inner]
        self.main = next((r for r in large if r.role == "main"), self.main)
        titled = [r for r in large if self.title < 0 or self.has_title(r)]
        articles = (r for r in titled if r.role == "article" and not self.is_foreign[r.start])
        enough = (r for r in titled if weight(r) >= CONTENT_SHARE * weight.whole)
        declared = next(
            articles,
            self.main if self.main.role and (self.title < 0 or self.has_title(self.main)) else None,
        )
        self.zone = declared or next(enough, self.zone)

    @property
    def is_item(self) -> bool:
        return self.page.declared_type == "item"

    def leave_out_widgets(self) -> None:
        """A class may call anything a menu or a footer, so the structure must agree."""
        blocks, fixed = self.page.blocks, self.fixed
        links = Totals([block.linked for block in blocks])
        steady = Totals(fixed)
        chrome = Totals([f or b.linked or b.aside for b, f in zip(blocks, fixed, strict=True)])
        sentences = Totals(self.sentences)
        has_main = bool(self.main.role)

        def is_widget(region: Region) -> bool:
            size = region.end - region.start
            if self.has_title(region) or holds(region, self.zone):
                return False
            if region.role in NAMED:
                if not holds(self.main if has_main else self.zone, region) and self.title >= 0:
                    return region.role != "complementary" or not self.prose(region) or has_main
                is_note = region.role == "complementary" and sentences(region)
                if chrome(region) > size / 2 and not self.prose(region) and not is_note:
                    return not (
                        region.role == "related" and not self.prose.whole and not self.is_item
                    )
            is_steady = steady(region) == size and not blocks[region.start].cell
            return is_steady and (region.has_field or (links(region) > 0 and not sentences(region)))

        self.mark(self.is_open, filter(is_widget, self.page.regions), False)
        self.prose = self.own_prose()

    def leave_out_cards(self) -> None:
        """Beside a text of the page's own, they are not part of it. Alone, they are all it has."""
        blocks, prose = self.page.blocks, self.prose
        size = Totals([len(block.text) for block in blocks])
        entries = [
            entry
            for entry in self.entries
            if any(self.is_open[entry.region.start : entry.region.end])
        ]
        has_opening = bool(entries) and prose.sums[entries[0].region.start] > 0
        if not (prose.whole >= MIN_PROSE or has_opening or self.is_item):
            inside = [entry for entry in entries if holds(self.zone, entry.region)]
            inside = [
                e for e in inside if not all(self.fixed[e.region.start : e.region.end])
            ] or inside * bool(self.zone.role)
            self.mark(self.is_open, (e.region for e in set(entries).difference(inside)), False)
            self.entries = inside
            return
        short = [entry for entry in entries if size(entry.region) <= MAX_CARD]
        related = self.related(short)
        cards = [entry.region for entry in short if entry.is_card and entry not in related]
        self.mark(self.is_open, (entry.region for entry in related), False)
        if sum(map(size, cards)) > prose.whole and not self.is_item:
            self.mark(self.is_teaser, cards, True)
        else:
            self.mark(self.is_open, cards, False)
        is_aside = len(related) <= MAX_RELATED or self.is_item
        self.entries = [e for e in entries if not (e in related and is_aside)]

    def related(self, entries: Iterable[Entry]) -> set[Entry]:
        """Those that the template sets beside the text: under its heading, or outside the zone."""
        blocks, found = self.page.blocks, set()
        named = covered(
            len(blocks),
            (r for r in self.page.regions if r.role == "related" and not self.has_title(r)),
        )
        end, is_related = -1, False
        for entry in entries:
            start = entry.region.start
            if start != end:
                before = blocks[start - 1]
                is_related = self.repeated[start - 1] and not self.sentences[start - 1]
                is_related = (
                    is_related and (entry.is_card or blocks[start].level > 0) and not before.aside
                )
                is_related = is_related and self.prose.sums[start] > self.prose.whole / 2
            if (
                is_related
                or named[start]
                or (not holds(self.zone, entry.region) and (entry.is_card or self.is_item))
            ):
                found.add(entry)
            end = entry.region.end
        return found

    def leave_out_template(self) -> None:
        """Within the content element, what other pages share stays, but for their menus."""
        blocks, zone, is_open, fixed = self.page.blocks, self.zone, self.is_open, self.fixed
        own = [n for n in range(zone.start, zone.end) if is_open[n] and not self.repeated[n]]
        text = [n for n in own if not blocks[n].linked] or own
        first, last = (text[0], text[-1]) if text else (0, -1)
        edges = sum(
            fixed[n] and is_open[n] for n in range(zone.start, zone.end) if not first < n < last
        )
        outside = zone.start, len(blocks) - zone.end
        is_element = bool(zone.role in ("main", "article") or all(outside) or sum(outside) > edges)
        has_prose = self.prose.whole >= MIN_PROSE
        for number, block in enumerate(blocks):
            is_inside = zone.start <= number < zone.end
            if not is_open[number]:
                continue
            if not self.repeated[number]:
                is_open[number] = is_inside or not (
                    block.linked and zone.role == "article" and has_prose
                )
            elif not is_inside:
                is_main = bool(self.main.role) and self.main.start <= number < self.main.end
                is_open[number] = is_main and not (fixed[number] or block.linked)
            elif block.linked and not block.cell:
                is_listed = self.is_foreign[number] or (
                    not has_prose and is_element and not fixed[number]
                )
                is_open[number] = is_listed or (first < number < last and not fixed[number])
            else:
                is_open[number] = is_element or first < number < last or not fixed[number]
        self.leave_out_empty_headings()

    def leave_out_empty_headings(self) -> None:
        """A heading of the template goes with what it headed."""
        blocks, next_level = self.page.blocks, 1
        for number in reversed(range(len(blocks))):
            if self.is_open[number]:
                level = blocks[number].level
                is_last = number + 1 == len(blocks) or not self.is_open[number + 1]
                if level and self.repeated[number] and is_last and 0 < next_level <= level:
                    self.is_open[number] = False
                else:
                    next_level = level

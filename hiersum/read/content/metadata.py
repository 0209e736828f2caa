"""A page's dates and categories, from what it declares and from what its own part shows."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hiersum.language.cues import cue_pattern
from hiersum.language.dates import ANY_YEAR, dates_in, iso_date
from hiersum.model.content import Crumb, Metadata
from hiersum.read.content.layout import NEAR_TITLE, Layout
from hiersum.read.formats.declared import labelled
from hiersum.read.formats.parse import Note, is_same_page

LABELLED = re.compile(r"\D+:")
"""A date after another label, such as "When:" or "Deadline:", is not the page's."""
LABEL = 30
"""Characters before a date in which its label is sought. More, and another date's is found."""
MAX_DATES = 3
"""A page that marks more dates lists things, and only a date by its title is its own."""
MAX_BYLINE = 100
"""Characters of a line that gives a date, if no class says so. Longer, and it is a sentence."""
MAX_BESIDE = 12
"""Characters beside a bare date, as for a weekday. More, and "The fair opens on" passes."""

Dates = Iterator[tuple[str, str]]
"""Each is "published" or "modified", and the date."""


def own_notes(layout: Layout) -> list[Note]:
    """Not those of its cards, its readers' comments, or the site's sidebars and footers."""
    blocks, zone, main = layout.blocks, layout.zone, layout.main

    def in_main(number: int) -> bool:
        return main.start <= number < main.end and not (
            blocks[number].linked and blocks[number].nest
        )

    def is_own(number: int) -> bool:
        if number >= len(blocks) or layout.foreign[number]:
            return False
        if zone.start <= number < zone.end:
            is_menu = layout.fixed[number] and not layout.kept[number]
            return zone.role == "article" or not is_menu or layout.is_near_title(number)
        is_beside = blocks[number].aside and not (
            in_main(number) or (number < main.start and layout.is_near_title(number))
        )
        return not (layout.repeated[number] or is_beside)

    return [note for note in layout.page.notes if not note.key and is_own(note.block)]


def metadata_of(layout: Layout, notes: Sequence[Note]) -> Metadata:
    page, declared = layout.page, layout.page.metadata
    if not page.keys:
        return declared
    dates: dict[str, str] = {}
    if not (declared.published and declared.modified):
        for kind, date in (*_marked_dates(layout, notes), *_dates_by_title(layout)):
            dates.setdefault(kind, date)
    dated = replace(
        declared,
        published=declared.published or dates.get("published"),
        modified=declared.modified or dates.get("modified"),
    )
    links = [note for note in notes if not is_same_page(note.url, page.url)]
    categories, tags = (
        [Crumb(note.url, note.text.lstrip("#")) for note in links if note.kind == kind]
        for kind in ("category", "tag")
    )
    count = len(declared.categories) - declared.tags
    # A category that is only named may have its URL in the breadcrumbs.
    urls = {crumb.label.casefold(): crumb.url for crumb in page.breadcrumbs}
    named = [Crumb(urls.get(c.label.casefold(), ""), c.label) for c in declared.categories[:count]]
    by_class = [Crumb("", note.text) for note in notes if note.kind == "class"]
    return labelled(dated, [*categories, *named] or by_class, [*tags, *declared.categories[count:]])


def _marked_dates(layout: Layout, notes: Sequence[Note]) -> Dates:
    """Those of <time> elements and bylines, the surest first."""
    marked = [note for note in notes if note.kind in ("published", "modified", "time")]
    bylines = [note for note in notes if note.kind == "byline"]
    if len({note.block for note in marked or bylines}) > MAX_DATES:
        marked, bylines = (
            [n for n in ns if layout.is_near_title(n.block)] for ns in (marked, bylines)
        )
    in_bylines, seen = {note.block for note in bylines}, set()
    for note in sorted(marked, key=lambda note: note.kind == "time"):
        if not (date := iso_date(note.text[:MAX_BYLINE], layout.page.language)):
            continue
        if note.kind != "time":
            yield note.kind, date
        elif note.block in in_bylines or _is_stamp(layout, note.block):
            # In a line with two, the later is the update.
            line = layout.blocks[note.block].text[:MAX_BYLINE]
            update = cue_pattern("read.updated").search(line)
            is_update = update and (
                note.block in seen or not ANY_YEAR.search(line, 0, update.end())
            )
            yield "modified" if is_update else "published", date
        seen.add(note.block)
    for note in bylines:
        yield from _labelled_dates(note.text, layout.page.language)


def _is_stamp(layout: Layout, number: int) -> bool:
    """Whether a <time> there dates the page, and no event that the page tells of."""
    block = layout.blocks[number]
    is_by_title = layout.is_near_title(number) and not layout.sentences[number]
    is_line = len(block.text) <= MAX_BYLINE and not block.cell
    return is_line and (
        block.aside or _is_labelled(block.text) or (is_by_title and not LABELLED.match(block.text))
    )


def _dates_by_title(layout: Layout) -> Dates:
    """A line that is a date and no more, or says what its date is."""
    title = layout.title
    near = range(max(0, title - NEAR_TITLE), min(len(layout.blocks), title + NEAR_TITLE + 1))
    for number in near if title >= 0 else ():
        block = layout.blocks[number]
        if number == title or layout.foreign[number] or block.nest or block.level:
            continue
        if len(line := block.text) > MAX_BYLINE or block.linked:
            continue
        beside = len(line) - sum(map(len, block.link_texts))
        dates = dates_in(line, layout.page.language)
        is_bare = any(beside - (end - start) <= MAX_BESIDE for start, end, _ in dates)
        if _is_labelled(line) or (is_bare and layout.kept[number] and not LABELLED.match(line)):
            yield from _labelled_dates(line, layout.page.language)


def _is_labelled(line: str) -> bool:
    return bool(
        cue_pattern("read.published").match(line)
        or cue_pattern("read.updated").search(line[: LABEL * 2 // 3])
    )


def _labelled_dates(line: str, language: str) -> Dates:
    done = 0
    for start, end, date in dates_in(line, language):
        label, done = line[max(done, start - LABEL) : start], end
        yield "modified" if cue_pattern("read.updated").search(label) else "published", date

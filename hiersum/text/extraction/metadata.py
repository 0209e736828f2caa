"""A page's dates and categories, from what it declares and from what its own part shows."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from hiersum.model.content import Crumb, Metadata
from hiersum.text.extraction.main_text import MainText
from hiersum.text.readers.dates import dates_in, iso_date
from hiersum.text.readers.declared import labelled
from hiersum.text.readers.parse import Note, is_same_page

UPDATED = re.compile(
    r"updat|modifi|revised|edited|aktualis|geändert|mis à jour|actualiz|atualiz|aggiorn"
    r"|bijgewerkt|обновл|更新|수정",
    re.IGNORECASE,
)
PUBLISHED = re.compile(
    r"publi|posted|written|\bby\b|veröffentlicht|pubblic|escrito|geplaatst|опубл|公開|投稿|发布",
    re.IGNORECASE,
)
LABEL = 30
"""Characters before a date in which its label is sought. More, and another date's is found."""
NEAR_TITLE = 3
"""Blocks from the title in which a bare date is the page's. Further, it may be an event's."""
MAX_DATES = 3
"""A page that marks more dates lists things, and only a date by its title is its own."""
MAX_BYLINE = 100
"""Characters of a line that gives a date and no class says so. Longer, and it is a sentence."""


def own_notes(text: MainText) -> list[Note]:
    """Not those of its cards, its readers' comments, or the site's sidebars and footers."""
    blocks, zone = text.page.blocks, text.zone

    def is_own(number: int) -> bool:
        if number >= len(blocks) or text.is_foreign[number]:
            return False
        if zone.start <= number < zone.end:
            is_menu = text.fixed[number] and not text.is_open[number]
            return zone.role == "article" or not is_menu or abs(number - text.title) <= NEAR_TITLE
        return not (text.repeated[number] or (blocks[number].aside and blocks[number].linked))

    return [note for note in text.page.notes if not note.key and is_own(note.block)]


def metadata_of(text: MainText, notes: list[Note]) -> Metadata:
    page, declared = text.page, text.page.metadata
    if not page.keys:
        return declared
    dates: dict[str, str] = {}
    for kind, date in () if declared.published and declared.modified else shown_dates(text, notes):
        dates.setdefault(kind, date)
    links = [note for note in notes if note.url and not is_same_page(note.url, page.url)]
    categories, tags = (
        [Crumb(note.url, note.text.lstrip("#")) for note in links if note.kind == kind]
        for kind in ("category", "tag")
    )
    count = len(declared.categories) - declared.tags
    # A category that is only named may have its URL in the breadcrumbs.
    urls = {crumb.label.casefold(): crumb.url for crumb in page.breadcrumbs}
    named = [Crumb(urls.get(c.label.casefold(), ""), c.label) for c in declared.categories[:count]]
    dated = replace(
        declared,
        published=declared.published or dates.get("published"),
        modified=declared.modified or dates.get("modified"),
    )
    by_class = [Crumb("", note.text) for note in notes if note.kind == "class"]
    return labelled(dated, [*categories, *named] or by_class, [*tags, *declared.categories[count:]])


def shown_dates(text: MainText, notes: list[Note]) -> Iterator[tuple[str, str]]:
    """Whether each is the date "published" or "modified", the surest first."""
    blocks, title = text.page.blocks, text.title
    bylines = [note for note in notes if note.kind == "byline"]
    near = range(max(0, title - NEAR_TITLE), min(len(blocks), title + NEAR_TITLE + 1))
    near = near if title >= 0 else range(0)
    marked = [note for note in notes if note.kind in ("published", "modified", "time")]
    if len({note.text for note in marked or bylines}) > MAX_DATES:
        marked, bylines = ([n for n in group if n.block in near] for group in (marked, bylines))
    in_bylines = {note.block for note in bylines}
    for note in sorted(marked, key=lambda note: note.kind == "time"):
        block = blocks[note.block]
        is_line = len(block.text) <= MAX_BYLINE and not block.cell
        is_stamp = block.aside or note.block in in_bylines or is_labelled(block.text)
        is_stamp = is_stamp or (note.block in near and not text.sentences[note.block])
        if (note.kind != "time" or (is_line and is_stamp)) and (
            date := iso_date(note.text[:MAX_BYLINE])
        ):
            is_update = UPDATED.search(block.text[:MAX_BYLINE]) and not PUBLISHED.match(block.text)
            kind = note.kind if note.kind != "time" else "modified" if is_update else "published"
            yield kind, date
    for note in bylines:
        yield from labelled_dates(note.text)
    for number in near:
        line = blocks[number].text
        for words in blocks[number].link_texts[:3]:
            line = line if dates_in(words[:MAX_BYLINE]) else line.replace(words, "")
        is_own = not (text.is_foreign[number] or (blocks[number].links and blocks[number].linked))
        if number != title and is_own and len(line) <= MAX_BYLINE and not blocks[number].nest:
            is_bare = any(
                end - start >= len(line) - 12 and ":" not in line[:start]
                for start, end, _ in dates_in(line)
            )
            if (is_bare and text.is_open[number]) or is_labelled(line):
                yield from labelled_dates(line)


def is_labelled(line: str) -> bool:
    return bool(PUBLISHED.match(line) or UPDATED.search(line[: LABEL // 2 + 5]))


def labelled_dates(line: str) -> Iterator[tuple[str, str]]:
    done = 0
    for start, end, date in dates_in(line):
        label, done = line[max(done, start - LABEL) : start], end
        yield "modified" if UPDATED.search(label) else "published", date

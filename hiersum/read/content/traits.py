"""What a page lists, and what else it holds: the evidence for its kind."""

import zlib
from collections.abc import Sequence
from operator import itemgetter

from hiersum.language.dates import ANY_YEAR
from hiersum.language.figures import PRICE
from hiersum.language.terms import terms
from hiersum.model.content import Traits
from hiersum.read.content.entries import is_list_item
from hiersum.read.content.main_text import MainText
from hiersum.read.formats.parse import Note, is_same_page

MAX_SHORT = 1000
"""Characters of prose up to which a page may be a list or a form. More cost time for nothing."""
MAX_POSTS_LINKS = 20
"""Listed pages from which a dated page may still be a list. Fewer, and a roundup is hidden."""


def listed_links(text: MainText, notes: Sequence[Note]) -> tuple[str, ...]:
    """The pages that it has an entry or an item for, but for its own tags and authors."""
    blocks = text.layout.blocks
    found = [(entry.region.start, entry.url) for entry in text.entries]
    in_entries = text.layout.foreign
    found += [
        (number, link)
        for number in text.numbers
        if blocks[number].links and not in_entries[number] and is_list_item(blocks[number])
        if not (text.layout.repeated[number] and text.layout.prose.whole)
        for link in blocks[number].links
    ]
    labels = {note.url for note in notes}
    urls = dict.fromkeys(url for _, url in sorted(found, key=itemgetter(0)))
    return tuple(u for u in urls if u not in labels and not is_same_page(u, text.layout.page.url))


def traits_of(text: MainText, title: str, listed: Sequence[str]) -> Traits:
    layout, page, zone = text.layout, text.layout.page, text.layout.zone
    authors = tuple(dict.fromkeys(note.url for note in page.notes if note.kind == "author"))
    is_post = layout.is_item() and len(listed) < MAX_POSTS_LINKS
    declared = page.declared_type or ("dated" if is_post else "")
    if (size := layout.prose(zone)) > MAX_SHORT:
        return Traits(declared, size, authors=authors)
    own = [
        (number, block.text)
        for number, block in zip(text.numbers, text.blocks, strict=True)
        if zone.start <= number < zone.end
        and not (layout.foreign[number] or layout.fixed[number] or is_list_item(block))
        and block.kind not in ("heading", "caption")
    ]
    prose = " ".join([line for number, line in own if layout.sentences[number]])
    rest = " ".join([line for number, line in own if not layout.sentences[number]])
    shown = " ".join([block.text for block in text.blocks])
    wording = set(terms(prose, page.language)).difference(terms(title, page.language))
    return Traits(
        declared_type=declared,
        prose=len(prose.encode()),
        rest=len(rest.encode()),
        wording=zlib.crc32(" ".join(sorted(filter(str.isalpha, wording))).encode()),
        has_entries=len(text.entries) > len(listed) / 2,
        has_teasers=any(any(layout.sentences[e.region.start : e.region.end]) for e in text.entries),
        shows_dates=len(ANY_YEAR.findall(shown)) > len(listed) / 2,
        has_price=PRICE.search(shown) is not None,
        widgets=_widgets(text),
        authors=authors,
    )


def _widgets(text: MainText) -> tuple[str, ...]:
    """One that stands between two blocks belongs to the page if either of them does."""
    page, zone = text.layout.page, text.layout.zone
    is_open = [
        not (block.aside or foreign)
        for block, foreign in zip(page.blocks, text.layout.foreign, strict=True)
    ]
    found = {
        note.kind
        for note in page.notes
        if note.key
        and note.key not in text.layout.template.repeated
        and (zone.start <= note.block <= zone.end or not zone.role)
        and any(is_open[max(0, note.block - 1) : note.block + 1])
    }
    return tuple(sorted(found))

"""What a page lists, and what else it holds: the evidence for its kind."""

import re
import zlib
from collections.abc import Sequence
from itertools import islice

from hiersum.model.content import Crumb, Traits
from hiersum.text.extraction.entries import is_list_item
from hiersum.text.extraction.main_text import MainText
from hiersum.text.extraction.template import Template
from hiersum.text.language.terms import terms
from hiersum.text.readers.dates import ANY_YEAR
from hiersum.text.readers.parse import Note, is_same_page

PRICE = re.compile(r"[$£€¥₹₩₽]\s?\d|\d\s?(?:[$£€¥円元₽]|kr\b|zł)")
MAX_SHORT = 1000
"""Bytes of text up to which a page may be a list or a form, and so is looked at closely."""
TEASERS, TEASER_TERMS = 3, 4
"""How many teasers are kept, and how much of each. Fewer, and one rewritten excerpt decides."""


def listed_links(text: MainText, notes: Sequence[Note]) -> tuple[str, ...]:
    """The pages that it has an entry or an item for, but for its own tags and authors."""
    blocks = text.page.blocks
    found = [(entry.region.start, entry.url) for entry in text.entries]
    in_entries = text.is_foreign
    found += [
        (number, link)
        for number in text.numbers
        if blocks[number].links and not in_entries[number] and is_list_item(blocks[number])
        if not (text.repeated[number] and text.prose.whole)
        for link in blocks[number].links
    ]
    labels = {note.url for note in notes}
    urls = dict.fromkeys(url for _, url in sorted(found, key=lambda each: each[0]))
    return tuple(u for u in urls if u not in labels and not is_same_page(u, text.page.url))


def traits_of(text: MainText, template: Template, title: str, listed: Sequence[str]) -> Traits:
    page, zone = text.page, text.zone
    own = [
        number
        for number in text.numbers
        if zone.start <= number < zone.end
        and not (text.is_foreign[number] or page.blocks[number].kind in ("heading", "caption"))
        and not is_list_item(page.blocks[number])
    ]
    prose = " ".join([page.blocks[n].text for n in own if text.sentences[n] and not text.fixed[n]])
    rest = " ".join([page.blocks[n].text for n in own if not (text.sentences[n] or text.fixed[n])])
    size = len(prose.encode())
    authors = tuple(dict.fromkeys(note.url for note in page.notes if note.kind == "author"))
    if size > MAX_SHORT:
        return Traits(page.declared_type, size, len(rest.encode()), authors=authors)
    shown = " ".join([page.blocks[n].text for n in text.numbers])
    wording = set(terms(prose, page.language)).difference(terms(title, page.language))
    return Traits(
        declared_type=page.declared_type,
        prose=size,
        rest=len(rest.encode()),
        wording=zlib.crc32(" ".join(sorted(filter(str.isalpha, wording))).encode()),
        has_entries=len(text.entries) > len(listed) / 2,
        teasers=teasers(text),
        shows_dates=len(ANY_YEAR.findall(shown)) > len(listed) / 2,
        has_price=PRICE.search(shown) is not None,
        widgets=widgets(text, template),
        authors=authors,
    )


def teasers(text: MainText) -> tuple[Crumb, ...]:
    blocks = text.page.blocks
    found = (
        (entry.url, [n for n in range(entry.region.start, entry.region.end) if text.sentences[n]])
        for entry in text.entries
    )
    firsts = islice(((url, blocks[numbers[0]].text) for url, numbers in found if numbers), TEASERS)
    return tuple(
        Crumb(url, " ".join(terms(line, text.page.language)[:TEASER_TERMS])) for url, line in firsts
    )


def widgets(text: MainText, template: Template) -> tuple[str, ...]:
    """One that stands between two blocks belongs to the page if either of them does."""
    page, zone = text.page, text.zone
    is_open = [
        not (block.aside or foreign)
        for block, foreign in zip(page.blocks, text.is_foreign, strict=True)
    ]
    found = {
        note.kind
        for note in page.notes
        if note.key
        and note.key not in template.repeated
        and (zone.start <= note.block <= zone.end or not zone.role)
        and any(is_open[max(0, note.block - 1) : note.block + 1])
    }
    return tuple(sorted(found))

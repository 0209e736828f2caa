"""The text that the report searches.

The browser indexes the text itself, which gives it phrases and snippets and is little larger than
an index. The text is kept in shards, so that an update packs only those whose pages have changed.
"""

import gzip
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

import msgspec

from hiersum.language.endings import learn_endings
from hiersum.language.languages import stop_words
from hiersum.model.content import Content, main_language
from hiersum.packing import fingerprint
from hiersum.report.records import PageTexts, fair_share
from hiersum.retrieval.fields import Field, anchor_texts, block_lines, head_lines

LAYOUT = b"2"
"""Raise it with any change to what a shard holds."""
MAX_BYTES = 12_000_000
"""Of text, which takes half that in the file. More cannot be mailed; less cuts a whole manual."""
BYTES_PER_WORD = 7
"""To size a page from its count of words, without loading it."""
MIN_FOR_OPENING = 500
"""A smaller share goes to terms alone. Lower, and a huge site's blocks are read for half a line."""
PAGES_PER_SHARD = 100
"""On average. More, and one edit has much packed again; fewer, and the text compresses badly."""
SAMPLED_PAGES, SAMPLED_WORDS = 40, 1000
"""What endings are learnt from. More slows every build; less misses the rarer plurals."""

TERMS = len(Field)
FIELDS = {field.name: field.value for field in Field} | {"TERMS": TERMS}
"""A line's first character is its field. The browser makes a page's title and address itself."""


class Site(Protocol):
    @property
    def pages(self) -> Sequence[Content]: ...
    @property
    def texts(self) -> Mapping[str, str]: ...
    def whole(self, urls: Iterable[str]) -> Iterator[Content]: ...


def page_texts(
    site: Site, pages: Sequence[Content], stored: Callable[[Iterable[str]], Mapping[str, bytes]]
) -> PageTexts:
    """`stored` gives those of some shards, by name, that an earlier run has made."""
    sizes = {page.url: _size_of(page) for page in pages}
    share = _steady(fair_share(sizes.values(), MAX_BYTES)) if sum(sizes.values()) > MAX_BYTES else 0
    abridged = {url for url, size in sizes.items() if 0 < share < size}
    anchors = {url: own for url, own in anchor_texts(pages).items() if url not in abridged}

    def name(group: Sequence[Content]) -> str:
        parts = [
            (site.texts[p.url], share * (p.url in abridged), anchors.get(p.url)) for p in group
        ]
        return fingerprint(LAYOUT, msgspec.json.encode(parts))

    def shard(group: Sequence[Content]) -> bytes:
        read = (p.url for p in group if p.url not in abridged or share >= MIN_FOR_OPENING)
        lines = {page.url: lines_of(page, anchors.get(page.url, [])) for page in site.whole(read)}
        for page in group:
            if page.url in abridged:
                lines[page.url] = _abridge(page, lines.get(page.url, []), share)
        texts = {url: "\n".join(own) for url, own in lines.items()}
        return gzip.compress(msgspec.json.encode(texts), compresslevel=2, mtime=0)

    groups = {name(group): group for group in _in_shards(pages)}
    known = stored(groups)
    sample = site.whole(page.url for page in pages[:: 1 + len(pages) // SAMPLED_PAGES])
    forms, stems = learn_endings(
        (p.text[: SAMPLED_WORDS * BYTES_PER_WORD], p.language) for p in sample
    )
    return PageTexts(
        shards={name: known.get(name) or shard(group) for name, group in groups.items()},
        abridged=len(abridged),
        has_openings=not 0 < share < MIN_FOR_OPENING,
        forms=forms,
        stems=stems if abridged else (),
        stop_words=tuple(sorted(stop_words(main_language(site.pages)))),
    )


def _size_of(page: Content) -> int:
    """About the bytes of its text, which is not at hand."""
    return max(page.words * BYTES_PER_WORD, len(page.terms))


def _steady(share: int) -> int:
    """Rounded down to three binary digits, so that the shards outlast a few more pages."""
    spare = max(0, share.bit_length() - 3)
    return max(1, share >> spare << spare)


def _in_shards(pages: Iterable[Content]) -> Iterator[list[Content]]:
    """A page's URL says whether it ends a shard, so a new page moves no other boundary."""
    group = []
    for page in pages:
        group.append(page)
        if zlib.crc32(page.url.encode()) % PAGES_PER_SHARD == 0:
            yield group
            group = []
    if group:
        yield group


def lines_of(page: Content, anchors: Iterable[str]) -> list[str]:
    lines = head_lines(page, anchors)[2:] + block_lines(page.blocks)
    return [f"{field:d}{text}" for field, text in lines]


def _abridge(page: Content, lines: Sequence[str], share: int) -> list[str]:
    """Its headings, its most frequent terms, and as much of its beginning as there is room for."""
    headings = _fitting((line for line in lines if int(line[0]) == Field.HEADING), share // 4)
    room = share - _size(headings)
    ranked = (term for term, _ in Counter(page.terms.split()).most_common())
    terms = _fitting(ranked, room * 3 // 4 if lines else room)
    opening = _fitting((line for line in lines if int(line[0]) == Field.TEXT), room - _size(terms))
    return [*headings, *opening, f"{TERMS}{' '.join(terms)}"]


def _fitting(texts: Iterable[str], room: int) -> list[str]:
    """The first of them that fit so many bytes."""
    kept = []
    for text in texts:
        if (room := room - len(text.encode()) - 1) < 0:
            break
        kept.append(text)
    return kept


def _size(texts: Iterable[str]) -> int:
    return len(" ".join(texts).encode())

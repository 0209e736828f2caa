"""From a document to its pages: itself, or one for each chapter if it is long."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, zip_longest
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from hiersum.language.languages import language_of
from hiersum.model.content import Block, Crumb
from hiersum.read.formats.document import Document, file_name
from hiersum.read.formats.keys import block_key
from hiersum.read.formats.parse import Parse, parse_of, sample

MAX_CHAPTER_BYTES = 150_000
"""A longer chapter, such as a book's Part I, is cut again at its sections. Lower, and ordinary
chapters fall apart."""
MAX_CHAPTER_SHARE = 0.85
"""So is one with this share of the whole, or little would be gained."""
MIN_OPENING_BYTES = 200
"""Less text before the first chapter is a bare cover, and joins that chapter."""
MAX_SLUG = 80
"""In characters. It keeps the URL short where a whole paragraph is styled as a heading."""


class _Chapter(NamedTuple):
    heading: Block | None
    """None for what comes before the first chapter."""
    blocks: list[Block]


def pages_of(document: Document, url: str, media_type: str) -> list[Parse]:
    title = document.own_title or file_name(url)
    is_long = _size(document.blocks) >= document.long_bytes
    chapters = _chapters_of(document.blocks) if is_long else []
    whole = replace(
        parse_of(url, title, [], language_of(sample(document.blocks))),
        metadata=document.metadata,
        media_type=media_type,
    )
    if len(chapters) < 2:
        return [_page_of(whole, url, title, document.blocks)]
    whole = replace(whole, site_name=document.own_title, breadcrumbs=(Crumb(url, title),))
    titles = [heading.text if heading else title for heading, _ in chapters]
    urls = [f"{url}#{fragment}" for fragment in _fragments(chapters, titles)]
    pages = [_page_of(whole, urls[n], titles[n], blocks) for n, (_, blocks) in enumerate(chapters)]
    # The first chapter stands for the document: it describes it, and lists the rest in order.
    first = replace(
        pages[0], links=(*urls[1:], *pages[0].links), link_texts=(*titles[1:], *pages[0].link_texts)
    )
    undescribed = replace(document.metadata, description=None)
    return [first, *(replace(page, metadata=undescribed) for page in pages[1:])]


def _page_of(whole: Parse, url: str, title: str, blocks: Sequence[Block]) -> Parse:
    """It has no `keys`, as a document shares no template with its site."""
    place = zlib.crc32(url.encode())
    own = [replace(b, place=0, key=block_key(b.text, b.kind, place), aside=False) for b in blocks]
    links: dict[str, str] = {}
    for block in own:
        for link, text in zip_longest(block.links, block.link_texts, fillvalue=""):
            links.setdefault(link, text)
    links.pop(whole.url, None)
    return replace(
        whole,
        url=url,
        title=title,
        blocks=own,
        links=tuple(links),
        link_texts=tuple(links.values()),
    )


def _chapters_of(blocks: list[Block]) -> list[_Chapter]:
    """Chapters that start on one sheet are one, and one with no text joins the next."""
    chapters: list[_Chapter] = []
    for heading, part in _cut(_Chapter(None, blocks), 0):
        if chapters and _is_bare(chapters[-1]):
            part = chapters.pop().blocks + part
        chapter = _Chapter(heading, part)
        if chapters and _sheet(chapter) and _sheet(chapter) == _sheet(chapters[-1]):
            chapters[-1].blocks.extend(part)
        else:
            chapters.append(chapter)
    if len(chapters) > 1 and _is_bare(chapters[-1]):
        chapters[-2].blocks.extend(chapters[-1].blocks)
        chapters.pop()
    return chapters


def _cut(whole: _Chapter, above: int) -> Iterator[_Chapter]:
    """At the highest level below `above` that has several headings. One alone is a title."""
    blocks = whole.blocks
    for level in range(above + 1, 7):
        starts = [n for n, block in enumerate(blocks) if n and 0 < block.level <= level]
        if sum(block.level == level for block in blocks) > 1:
            break
    else:
        yield whole
        return
    opening = blocks[0] if blocks[0].level == level else whole.heading
    most = min(MAX_CHAPTER_BYTES, MAX_CHAPTER_SHARE * _size(blocks))
    for start, end in pairwise([0, *starts, len(blocks)]):
        part = _Chapter(blocks[start] if start else opening, blocks[start:end])
        yield from _cut(part, level) if _size(part.blocks) > most else [part]


def _is_bare(chapter: _Chapter) -> bool:
    if chapter.heading is None and _size(chapter.blocks) < MIN_OPENING_BYTES:
        return True
    return all(block.kind == "heading" for block in reversed(chapter.blocks))


def _sheet(chapter: _Chapter) -> str:
    """The fragment that opens a PDF where the chapter starts, or "" in other formats."""
    anchor = (chapter.heading or chapter.blocks[0]).anchor
    return anchor if anchor.startswith("page=") else ""


def _fragments(chapters: Sequence[_Chapter], titles: Sequence[str]) -> list[str]:
    taken: dict[str, Iterator[int]] = {}
    for chapter, title in zip(chapters, titles, strict=True):
        fragment = stem = _sheet(chapter) or _slug(title)
        while fragment in taken:
            fragment = f"{stem}-{next(taken[stem])}"
        taken[fragment] = count(2)
    return list(taken)


def _slug(heading: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", heading.lower()))
    return quote("-".join(words)[:MAX_SLUG].rstrip("-")) or "chapter"


def _size(blocks: Sequence[Block]) -> int:
    """In bytes, which measure Japanese and English more alike than characters do."""
    return sum(len(block.text.encode()) for block in blocks)

"""JSON Lines for retrieval: the pages' Markdown, cut at headings and to a size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hiersum.export.cutting import runs_within
from hiersum.export.page_markdown import Passage, joined, passages_of
from hiersum.export.paths import page_texts
from hiersum.export.publication import Publication
from hiersum.model.content import Block
from hiersum.packing import fingerprint
from hiersum.safe_json import compact

MAX_CHARACTERS = 2000
"""About 500 tokens of English. More, and embedding models cut it off; fewer, and it lacks sense."""
MIN_CHARACTERS = 150
"""A shorter chunk joins its neighbour. More mixes sections; fewer leaves ones that say nothing."""


class _Section(NamedTuple):
    headings: list[Block]
    """Those that it stands under, outermost first."""
    passages: list[Passage]


class _Chunk(NamedTuple):
    anchor: str
    headings: list[str]
    text: str


def render(publication: Publication) -> Iterator[str]:
    return (compact(chunk) + "\n" for chunk in records(publication))


def render_since(publication: Publication, before: Iterable[dict[str, Any]]) -> Iterator[str]:
    """The chunks to add to an index that holds those `before`, and then the ids to delete."""
    stale = dict.fromkeys((chunk["id"] for chunk in before), True)
    yield from (compact(c) + "\n" for c in records(publication) if not stale.pop(c["id"], False))
    yield from (compact({"id": id, "deleted": True}) + "\n" for id in stale)


def records(publication: Publication) -> Iterator[dict[str, Any]]:
    """A text that several pages have is given for the first."""
    seen = set()
    for row, page in page_texts(publication):
        is_route = page.url.partition("#")[2].startswith(("/", "!"))
        for anchor, headings, text in _without_scraps(_chunks_of(page.blocks)):
            if not text or (mark := fingerprint(text.encode())) in seen:
                continue
            seen.add(mark)
            yield {
                "id": fingerprint(page.url.encode(), text.encode()),
                "url": page.url,
                "anchor": anchor if anchor and not is_route else None,
                "title": page.title,
                "headings": headings,
                "topic_id": row.topic_id or None,
                "topic_path": row.topic_path or None,
                "published": page.metadata.published,
                "modified": page.metadata.modified,
                "text": text,
            }


def _chunks_of(blocks: Sequence[Block]) -> Iterator[_Chunk]:
    """Each leaves room for a short neighbour."""
    for headings, passages in _sections_of(blocks):
        above = next((heading.anchor for heading in reversed(headings) if heading.anchor), "")
        for run in runs_within(passages, MAX_CHARACTERS - MIN_CHARACTERS - 1):
            yield _Chunk(run[0].blocks[0].anchor or above, [h.text for h in headings], joined(run))
            above = [above, *(b.anchor for passage in run for b in passage.blocks if b.anchor)][-1]


def _without_scraps(chunks: Iterable[_Chunk]) -> list[_Chunk]:
    kept: list[_Chunk] = []
    for chunk in chunks:
        sizes = (len(kept[-1].text), len(chunk.text)) if kept else None
        if sizes and min(sizes) < MIN_CHARACTERS and sum(sizes) + 2 <= MAX_CHARACTERS:
            last = kept.pop()
            pairs = takewhile(
                lambda p: p[0] == p[1], zip(last.headings, chunk.headings, strict=False)
            )
            chunk = _Chunk(last.anchor, [one for one, _ in pairs], f"{last.text}\n\n{chunk.text}")
        kept.append(chunk)
    return kept


def _sections_of(blocks: Sequence[Block]) -> list[_Section]:
    """A heading with no text of its own stays with the next."""
    sections = [_Section([], [])]
    for passage in passages_of(blocks):
        if _is_heading(passage):
            block, last = passage.blocks[0], sections[-1]
            above = [heading for heading in last.headings if heading.level < block.level]
            is_bare = all(map(_is_heading, last.passages[-1:]))
            sections.append(_Section([*above, block], sections.pop().passages if is_bare else []))
        sections[-1].passages.append(passage)
    return sections


def _is_heading(passage: Passage) -> bool:
    return passage.blocks[0].kind in ("heading", "title") and not passage.blocks[0].cell

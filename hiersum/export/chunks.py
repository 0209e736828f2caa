"""JSON Lines for retrieval: the pages' Markdown, cut at headings and to a size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hiersum.export.cutting import runs_within
from hiersum.export.page_markdown import Passage, joined, passages_of
from hiersum.export.paths import Row, page_texts
from hiersum.export.publication import Publication
from hiersum.model.content import Block, Content
from hiersum.packing import fingerprint
from hiersum.safe_json import compact

MAX_CHARACTERS = 2000
"""About 500 tokens of English. More, and embedding models cut it off; fewer, and it lacks sense."""


class Section(NamedTuple):
    headings: list[Block]
    """Those that it stands under, outermost first."""
    passages: list[Passage]


def render(publication: Publication) -> Iterator[str]:
    for row, page in page_texts(publication):
        yield "".join(compact(chunk) + "\n" for chunk in _chunks_of(row, page))


def _chunks_of(row: Row, page: Content) -> Iterator[dict[str, object]]:
    seen = Counter[str]()
    is_route = page.url.partition("#")[2].startswith(("/", "!"))
    for headings, passages in _sections_of(page.blocks):
        anchor = next((heading.anchor for heading in reversed(headings) if heading.anchor), "")
        for run in runs_within(passages, MAX_CHARACTERS):
            text, anchors = joined(run), [b.anchor for p in run for b in p.blocks if b.anchor]
            # A run that begins with no anchor of its own lies under the last one.
            own = run[0].blocks[0].anchor or anchor
            anchor = anchors[-1] if anchors else anchor
            seen[text] += 1
            yield {
                "id": fingerprint(page.url.encode(), text.encode(), b"%d" % seen[text]),
                "url": page.url,
                "anchor": own if own and not is_route else None,
                "title": page.title,
                "headings": [heading.text for heading in headings],
                "topic_id": row.topic_id or None,
                "topic_path": row.topic_path or None,
                "text": text,
            }


def _sections_of(blocks: Sequence[Block]) -> list[Section]:
    """A heading with no text of its own stays with the next."""
    sections = [Section([], [])]
    for passage in passages_of(blocks):
        if _is_heading(passage):
            block, last = passage.blocks[0], sections[-1]
            above = [heading for heading in last.headings if heading.level < block.level]
            is_bare = all(map(_is_heading, last.passages[-1:]))
            sections.append(Section([*above, block], sections.pop().passages if is_bare else []))
        sections[-1].passages.append(passage)
    return sections


def _is_heading(passage: Passage) -> bool:
    return passage.blocks[0].kind in ("heading", "title") and not passage.blocks[0].cell

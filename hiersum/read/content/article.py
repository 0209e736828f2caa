"""Picking the article out of a page that has no siblings to be compared with."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence

from hiersum.language.figures import PRICE
from hiersum.model.content import Block, length
from hiersum.read.content.layout import Layout
from hiersum.read.formats.regions import covered, holds

RUN = 20
"""Letters by which a block is found in trafilatura's text. Fewer, and chance matches count."""
NOT_LETTERS = re.compile(r"[\W_]+")
NO_ARTICLE = frozenset({"comments", "consent", "dialog", "hidden"})
MIN_PROSE_SHARE = 0.6
"""Of an undated article's text. Lower, and a landing page loses its cards and tables."""


def is_article(layout: Layout, is_alone: bool) -> bool:
    """It is dated, or else it is prose, on a host with no template. A list of prices is none.

    Below a byline, though, prices are a widget's.
    """
    if layout.is_item() and layout.page.declared_type != "item":
        return True
    zone, is_dated = layout.zone, bool(layout.page.metadata.published) or layout.is_item()
    own = [n for n in range(zone.start, zone.end) if layout.kept[n]]
    labels = (layout.blocks[n] for n in own if not layout.sentences[n])
    if sum(len(PRICE.findall(b.text)) for b in labels if not (is_dated and b.linked)) > 1:
        return False
    is_prose = layout.prose(zone) > MIN_PROSE_SHARE * length(layout.blocks[n] for n in own)
    return is_dated or (is_alone and is_prose and zone.role != "main")


def article_blocks(markup: str, layout: Layout) -> list[Block]:
    """Those that both we and trafilatura keep, with the gaps filled and the edges trimmed."""
    blocks, kept = layout.blocks, layout.kept
    barred = covered(len(blocks), (r for r in layout.page.regions if r.role in NO_ARTICLE))
    theirs = [number for number in _chosen(markup, blocks) if kept[number] or not barred[number]]
    both = [number for number in theirs if kept[number]]
    # The markup may call the wrong element the main one.
    if 2 * length(blocks[n] for n in both) < length(blocks[n] for n in theirs):
        both = theirs
    if not (prose := [number for number in both if layout.sentences[number]]):
        return [blocks[number] for number in both]
    body = range(prose[0], prose[-1] + 1)

    def is_edge(number: int) -> bool:
        """A headline or a label before the text, or what leads on to other pages."""
        block = blocks[number]
        if number in body:
            return block.linked and block.level > 0
        return block.linked or number <= layout.title or (number > body[-1] and block.level > 0)

    numbers = sorted({*both, *_passed_over(layout, prose)})
    own = (blocks[n] for n in numbers if not is_edge(n) and blocks[n].kind != "caption")
    return list(_without_repeats(own))


def _chosen(markup: str, blocks: Sequence[Block]) -> list[int]:
    """The numbers of the blocks that trafilatura keeps, or that its parse never reached."""
    with warnings.catch_warnings(action="ignore"):  # It asks for SOCKS, which we do not use.
        import trafilatura  # Slow to import, and most sites never need it.

    if (tree := trafilatura.load_html(markup)) is None:
        return []
    reached = _runs(tree.text_content())
    text = trafilatura.extract(tree, fast=True, include_comments=False) or ""
    lines, kept = set(map(_letters, re.split(r"[\n|]", text))), _runs(text)

    def belongs(block: Block) -> bool:
        if _letters(block.text) in lines or _stands_in(block, kept):
            return True
        return (
            len(_letters(block.text)) >= RUN and block.is_prose and not _stands_in(block, reached)
        )

    return [number for number, block in enumerate(blocks) if belongs(block)]


def _passed_over(layout: Layout, prose: Sequence[int]) -> Iterator[int]:
    """What trafilatura misses: quotations and paragraphs amid the text, and folded answers."""
    blocks, zone = layout.blocks, layout.zone
    places = {blocks[number].place for number in prose}
    hidden = (r for r in layout.page.regions if r.role == "folded" and zone.role and holds(zone, r))
    is_folded = covered(len(blocks), (r for r in hidden if not r.has_control))
    for number, block in enumerate(blocks):
        if not layout.kept[number] or layout.foreign[number]:
            continue
        is_alike = block.kind == "quote" or (layout.sentences[number] and block.place in places)
        if is_alike and prose[0] < number < prose[-1]:
            yield number
        elif is_folded[number] and layout.sentences[number]:
            yield number
            if number and layout.kept[number - 1]:  # Its question.
                yield number - 1


def _without_repeats(blocks: Iterable[Block]) -> Iterator[Block]:
    """A page may give its text twice, as slides and as one column, or in a pull quote."""
    seen: set[str] = set()
    for block in blocks:
        if (
            block.kind not in ("paragraph", "quote")
            or len(block.text) < 4 * RUN
            or not _stands_in(block, seen)
        ):
            seen |= _runs(block.text)
            yield block


def _letters(text: str) -> str:
    return NOT_LETTERS.sub("", text)


def _runs(text: str) -> set[str]:
    text = _letters(text)
    return {text[start : start + RUN] for start in range(len(text) - RUN + 1)}


def _stands_in(block: Block, found: set[str]) -> bool:
    text = _letters(block.text)
    pieces = [text[start : start + RUN] for start in range(0, len(text) - RUN + 1, RUN)]
    return sum(piece in found for piece in pieces) > len(pieces) * 2 / 3

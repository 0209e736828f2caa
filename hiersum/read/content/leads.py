"""The sentences that a page is best quoted by."""

import re
import textwrap
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from msgspec.structs import replace

from hiersum.language.cues import cue_pattern
from hiersum.language.sentences import (
    FULL_STOP,
    MAX_QUOTE,
    sentences,
    split_sentences,
    stands_alone,
)
from hiersum.language.terms import terms, words
from hiersum.model.content import Block, Content, prose
from hiersum.model.units import Sentence, is_stub
from hiersum.read.content.asides import is_cookie_notice, speaks_of_cookies
from hiersum.read.content.quality import FLAW, GRAVE, quality
from hiersum.read.content.steps import steps

LEADS, WEIGHED = 4, 8
"""A page keeps the best few of its first sentences. Fewer, and a preamble hides its subject; more
cost time and memory for every page."""
PARAGRAPHS = 40
"""No later paragraph introduces a page."""
LATER = 0.5
"""Quality falls by this power of a sentence's rank. Higher, and only first sentences are quoted."""
DESCRIPTION_BONUS = 1.5
"""Authors write a description to be quoted. Higher, and a list of search words beats prose."""
TAGLINE_WORDS = range(4, 20)
"""A line without a full stop says nothing in fewer words, and in more it has been cut short."""
PROBE = 30
"""A description is an excerpt if the text has so many of its characters. Fewer match a name."""
DATELINE = re.compile(
    r"[A-ZÀ-Þ][A-ZÀ-Þ .,'’-]{3,40}(?:\([^()]{1,40}\) ?)?(?:[—–]|--|(?<= )-) ?(?=\w)"
)
MAX_ABOUT_TITLE = 3
"""Words of an "about" page's title. More, and many a post is searched to its end for nothing."""
MIN_STORY = 1000
"""Prose from which a page may come to its point late. Less, and a home page's colophon is found."""
TAGLINE = re.compile(r"\D*[^\W_]")
"""It ends in no mark, and has no number within it, as a date or "Showing 9 results" has."""


def leads(page: Content, text: Sequence[Block]) -> tuple[Sentence, ...]:
    """The best first. A page with too few sentences adds its likeliest pieces."""
    # A shared block is never quoted, but the heading "Ingredients" is one.
    procedure = {block.text for block in steps(text[: 2 * PARAGRAPHS])}
    blocks = [block for block in text if not block.shared] or [Block(page.title, "title")]
    found: list[Sentence] = []
    for rank, sentence in enumerate(islice(_opening_sentences(page, blocks, procedure), WEIGHED)):
        lateness = (1 + (min(rank, 1) if sentence.role == "overview" else rank)) ** LATER
        found.append(replace(sentence, quality=sentence.quality / lateness))
        if sum(each.quality >= FLAW / (2 + rank) ** LATER for each in found) == LEADS:
            break
    found = sorted([*found, *_description(page, blocks)], key=lambda s: -s.quality)[:LEADS]
    said = {sentence.text for sentence in found}
    found += (s for s in (*_tagline(page, blocks), *_purpose(page, blocks)) if s.text not in said)
    if len(found) < LEADS - 1:
        others = (b for b in blocks[:PARAGRAPHS] if not any(s.text in b.text for s in found))
        pieces = [b for b in others if b.text not in procedure and b.kind != "caption"]
        pieces = [b for b in sorted(pieces, key=_unlikeliness) if not _is_notice(b, page)]
        pieces = pieces[:1] if found else pieces[:LEADS] or [Block(page.title, "title")]
        found += (_piece(page, block, place) for place, block in enumerate(pieces))
    return tuple(found)


def sentences_in(page: Content, blocks: Sequence[Block]) -> Iterator[Sentence]:
    """All the sentences of a page's prose, in reading order."""
    found = (
        (s, b) for b in _paragraphs(blocks) for s in sentences([b.text], page.url, page.language)
    )
    for position, (sentence, block) in enumerate(found):
        yield replace(sentence, position=position, anchor=_anchor_of(block))


def _paragraphs(blocks: Sequence[Block]) -> Iterator[Block]:
    by_text = {block.text: block for block in reversed(blocks)}
    return map(by_text.__getitem__, prose(blocks))


def _anchor_of(block: Block | None) -> str:
    return block.anchor if block and block.anchor.startswith("page=") else ""


def _opening_sentences(
    page: Content, blocks: Sequence[Block], procedure: Set[str]
) -> Iterator[Sentence]:
    """Those that can be quoted alone."""
    for position, block in enumerate(islice(_paragraphs(blocks), PARAGRAPHS)):
        if _is_notice(block, page):
            continue
        dateline = DATELINE.match(block.text)
        for text in split_sentences(block.text[dateline.end() if dateline else 0 :], page.language):
            # The "this" of "This chapter ..." leans on no other sentence.
            overview = cue_pattern("quotes.overviews", page.language).match(
                text.removeprefix("In ")
            )
            if stands_alone(text, page.language) or (overview and _is_statement(text, page)):
                found = _lead(page, text, position, block, is_step=block.text in procedure)
                yield replace(found, role="overview" if overview else "text")


def _is_notice(block: Block, page: Content) -> bool:
    """A notice about cookies that has stayed in the text, as on a site of a few pages it may."""
    return is_cookie_notice(block.text) and not speaks_of_cookies(page.title)


def _purpose(page: Content, blocks: Sequence[Block]) -> list[Sentence]:
    """The first sentence about the site itself, on what may be its "about" page, however late."""
    is_story = page.traits.prose >= MIN_STORY and not (page.listed or page.metadata.categories)
    if not is_story or page.title.count(" ") >= MAX_ABOUT_TITLE:
        return []
    names_site = cue_pattern("quotes.this_site", page.language).search
    for position, block in enumerate(blocks[:PARAGRAPHS]):
        if block.is_prose and names_site(block.text) and not _is_notice(block, page):
            for text in filter(names_site, split_sentences(block.text, page.language)):
                found = _lead(page, text, position, block)
                # Here it is no flaw to say "I", or to leave the story's subject.
                if _is_statement(text, page) and found.quality > FLAW**GRAVE:
                    return [replace(found, quality=1.0, role="overview")]
    return []


def _is_statement(text: str, page: Content) -> bool:
    """Whether it could stand alone, but for the word that it opens with."""
    return stands_alone(f"The subject {text}", page.language)


def _description(page: Content, blocks: Sequence[Block]) -> Iterator[Sentence]:
    """The sentences of a description that someone wrote, rather than cut from the text."""
    if not (whole := page.metadata.description) or _is_excerpt(whole, blocks):
        return
    texts = split_sentences(whole, page.language)
    for position, text in enumerate(texts):
        # Authors often leave the full stop off a description of one line.
        is_line = len(texts) == 1 and text[-1].isalnum() and len(words(text)) >= TAGLINE_WORDS.start
        fits = len(text) <= MAX_QUOTE and not is_stub(text)
        is_whole = position == 0 or stands_alone(text, page.language)
        if fits and is_whole and (is_line or FULL_STOP.search(text)):
            found = _lead(page, text, position)
            worth = DESCRIPTION_BONUS * found.quality / (1 + position)
            yield replace(found, quality=worth, role="description")


def _is_excerpt(description: str, blocks: Sequence[Block]) -> bool:
    opening = "".join([block.text for block in blocks[:PARAGRAPHS]]).replace(" ", "")
    text = description.replace(" ", "")
    # An excerpt may start in a byline, which is no part of the text.
    return any(text[start:][:PROBE] in opening for start in (0, max(0, len(text) - PROBE) // 2))


def _tagline(page: Content, blocks: Sequence[Block]) -> list[Sentence]:
    """A line right under the title. It is no sentence, but a hub may be quoted by it."""
    if len(blocks) < 2 or blocks[0].kind != "heading" or blocks[1].kind != "paragraph":
        return []
    text = blocks[1].text
    is_line = len(text) < MAX_QUOTE and TAGLINE.fullmatch(text)
    is_menu = blocks[1].linked and len(blocks[1].links) > 1
    if is_menu or not is_line or is_stub(text) or len(words(text)) not in TAGLINE_WORDS:
        return []
    return [replace(_lead(page, text, 0, blocks[1]), stands_alone=False, role="overview")]


def _unlikeliness(block: Block) -> tuple[bool, bool, bool]:
    return is_stub(block.text[:MAX_QUOTE]), block.kind == "code", block.linked


def _piece(page: Content, block: Block, place: int) -> Sentence:
    text = block.text
    if len(text) > MAX_QUOTE:
        text = textwrap.wrap(text[: 2 * MAX_QUOTE], MAX_QUOTE, break_on_hyphens=False)[0]
    found = _lead(page, text, place, block)
    return replace(found, stands_alone=False, quality=found.quality / (1 + place) ** LATER)


def _lead(
    page: Content, text: str, position: int, block: Block | None = None, is_step: bool = False
) -> Sentence:
    stems = tuple(terms(text, page.language))
    is_inset = block is not None and block.kind in ("quote", "item")
    worth = quality(text, stems, page, is_step, is_inset)
    return Sentence(text, page.url, stems, position, True, _anchor_of(block), worth)

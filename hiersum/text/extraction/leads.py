"""The sentences that a page is best quoted by."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from hiersum.model.content import Block, Content, prose
from hiersum.model.units import Sentence, is_stub
from hiersum.text.extraction.merit import FLAW, merit
from hiersum.text.language.sentences import (
    FULL_STOP,
    MAX_QUOTE,
    sentences,
    split_sentences,
    stands_alone,
)
from hiersum.text.language.terms import terms

LEADS, WEIGHED = 4, 7
"""A page keeps the best few of its first sentences. Fewer, and a preamble hides its subject; more
costs time and memory for every page."""
PARAGRAPHS = 40
"""No later paragraph introduces a page."""
LATER = 0.5
"""Merit falls by this power of a sentence's rank. Higher, and only first sentences are quoted."""
DESCRIPTION_BONUS = 1.5
"""Authors write a description to be quoted. Higher, and a list of search words beats prose."""
MIN_INGREDIENTS = 3
"""So many quantities in a row are a list of ingredients or parts, and what follows is steps."""
QUANTITY = re.compile(r"(?:[½¼¾⅓⅔]|\d{1,3}(?:[/,.–-]\d+)?(?![\d.:)/])).{2,100}(?<![.!?])$")
DATELINE = re.compile(
    r"[A-ZÀ-Þ][A-ZÀ-Þ .,'’-]{3,40}(?:\([^()]{1,40}\) ?)?(?:[—–]|--|(?<= )-) ?(?=\w)"
)
OVERVIEW = re.compile(
    r"""(?:(?:in\ |dans\ |en\ )?(?:this|diese[rsm]?|ce(?:tte)?|n?est[ae]|quest[ao])\ (?:\w+\ )?
    (?:part|chapter|section|appendix|guide|manual|handbook|book|tutorial|document|course|series
    |(?:web)?site|blog|page|module|package|library|project
    |teil|kapitel|abschnitt|handbuch|seite|chapitre|cap[íi]t[uo]lo|secci[óo]n|seção|sitio|p[áa]gina)
    |この(?:章|節|部|付録|本|文書|サイト|ブログ|ページ)|本[章節节])""",
    re.IGNORECASE | re.VERBOSE,
)


def leads(page: Content, blocks: Sequence[Block]) -> tuple[Sentence, ...]:
    """The best first. A page with too few sentences adds its likeliest pieces."""
    subject = {*page.title_terms.split(), *page.top_terms}
    found: list[Sentence] = []
    for rank, sentence in enumerate(islice(opening_sentences(page, blocks, subject), WEIGHED)):
        found.append(replace(sentence, merit=sentence.merit / (1 + rank) ** LATER))
        if sum(each.merit >= FLAW / (2 + rank) ** LATER for each in found) == LEADS:
            break
    found += (
        replace(s, merit=DESCRIPTION_BONUS * merit(s, subject) / (1 + s.position))
        for s in description(page, blocks)
    )
    found = sorted(found, key=lambda sentence: -sentence.merit)[:LEADS]
    if len(found) < LEADS - 1:
        others = (b for b in blocks[:PARAGRAPHS] if not any(s.text in b.text for s in found))
        pieces = sorted(others, key=unlikeliness)[: 1 if found else LEADS]
        found += (piece(page, block, place, subject) for place, block in enumerate(pieces))
    return tuple(found)


def sentences_in(page: Content, blocks: Sequence[Block]) -> Iterator[Sentence]:
    """All the sentences of a page's prose, in reading order."""
    position = 0
    for block in paragraphs(blocks):
        for sentence in sentences([block.text], page.url, page.language):
            yield replace(sentence, position=position, anchor=anchor_of(page, block))
            position += 1


def paragraphs(blocks: Sequence[Block]) -> Iterator[Block]:
    by_text = {block.text: block for block in reversed(blocks)}
    return map(by_text.__getitem__, prose(blocks))


def anchor_of(page: Content, block: Block) -> str:
    return block.anchor if page.media_type == "application/pdf" else ""


def opening_sentences(
    page: Content, blocks: Sequence[Block], subject: set[str]
) -> Iterator[Sentence]:
    """Those that can be quoted alone."""
    steps = {block.text for block in after_ingredients(blocks[: 2 * PARAGRAPHS])}
    for position, block in enumerate(islice(paragraphs(blocks), PARAGRAPHS)):
        is_step = block.text in steps or block.marker[:1].isdigit()
        dateline = DATELINE.match(block.text)
        for text in split_sentences(block.text[dateline.end() if dateline else 0 :], page.language):
            overview = OVERVIEW.match(text)
            if stands_alone(text) or (overview and stands_alone(f"A{text[overview.end() :]}")):
                found = sentence_of(page, text, position, anchor_of(page, block))
                worth = merit(found, subject, is_step, is_inset=block.kind in ("quote", "item"))
                yield replace(found, merit=worth, is_overview=bool(overview))


def after_ingredients(blocks: Sequence[Block]) -> Sequence[Block]:
    run = 0
    for number, block in enumerate(blocks):
        run = run + 1 if block.kind != "cell" and QUANTITY.match(block.text) else 0
        if run == MIN_INGREDIENTS:
            return blocks[number:]
    return ()


def description(page: Content, blocks: Sequence[Block]) -> Iterator[Sentence]:
    """The sentences of a description that someone wrote, rather than cut from the text."""
    text = page.metadata.description or ""
    opening = "".join(block.text for block in blocks[:PARAGRAPHS]) if text else ""
    # An excerpt runs on from a heading or caption, so its middle is tried too.
    if not text or any(part in opening for part in (text[:40], text[len(text) // 2 :][:40])):
        return
    texts = split_sentences(text, page.language)
    for position, text in enumerate(texts):
        # Authors often leave the full stop off a description of one line.
        is_whole = FULL_STOP.search(text) or (len(texts) == 1 and text[-1].isalnum())
        fits = len(text) <= MAX_QUOTE and not is_stub(text)
        if is_whole and fits and (position == 0 or stands_alone(text)):
            yield sentence_of(page, text, position)


def sentence_of(page: Content, text: str, position: int, anchor: str = "") -> Sentence:
    return Sentence(text, page.url, tuple(terms(text, page.language)), position, True, anchor)


def unlikeliness(block: Block) -> tuple[bool, bool, bool]:
    return is_stub(block.text[:MAX_QUOTE]), block.kind == "code", block.linked


def piece(page: Content, block: Block, place: int, subject: set[str]) -> Sentence:
    text = block.text
    if len(text) > MAX_QUOTE:
        text = textwrap.wrap(text[: 2 * MAX_QUOTE], MAX_QUOTE, break_on_hyphens=False)[0]
    found = sentence_of(page, text, place, anchor_of(page, block))
    worth = merit(found, subject) / (1 + place) ** LATER
    return replace(found, stands_alone=False, merit=worth)

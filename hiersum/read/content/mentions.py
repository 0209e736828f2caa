"""The phrases of a page that could name its subject."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

from hiersum.language.cues import cues
from hiersum.language.phrases import mentions
from hiersum.language.terms import terms, word_spans, words
from hiersum.model.content import Block, prose
from hiersum.model.units import CJK, Mentions
from hiersum.read.content.titles import without_number

HEADINGS, LINES, TEXT_BYTES = 12, 60, 3500
"""So much of a page is read. What comes later is of details, and costs as much."""
OPENING = 150
"""The characters in which a page says what it is about: "Emma is a novel by ..."."""
_SENTENCE = re.compile(r"[.!?:](?: |$)|[。！？]")
_YEAR = re.compile(r"(?:19|20)\d\d")


def mentions_in(title: str, blocks: Sequence[Block], language: str) -> Mentions:
    """`language` is the title's."""
    headings = [without_number(b.text) for b in blocks if b.kind == "heading" and not b.shared]
    headings = [heading for heading in headings if not _YEAR.search(heading)]
    lines = prose(blocks)[:LINES]
    # A line that ends no sentence is apt to be a caption or an ingredient; with a year, a byline.
    rest = [line for line in lines if not _SENTENCE.search(line) and not _YEAR.search(line)]
    text = "\n".join([*filter(_SENTENCE.search, lines), *rest])
    text = text[:TEXT_BYTES].encode()[:TEXT_BYTES].decode(errors="ignore")
    if CJK.search(title) and not CJK.search(text):  # Only its title has been translated.
        text = ""
    opening = text[:OPENING].rpartition(" ")[0] if " " in text[OPENING:] else text[:OPENING]
    parts = without_number(title), opening, "\n".join([text, *headings[:HEADINGS]])
    title, opening, text = (_byline(language).sub("\n", part) for part in parts)
    return mentions(title, opening, text, language)


@cache
def _byline(language: str) -> re.Pattern[str]:
    by = "|".join(sorted(f"{cue}|{cue.title()}" for cue in cues("names.bylines", language)))
    return re.compile(rf"(?:{by})(?: [A-ZÀ-Þ][a-zß-ÿ.'’-]+){{2,3}}(?! ?\w)")


def without_site_name(title: str, site_name: str, language: str) -> str:
    """What "Clubs at Old Mill School" is called on the site of Old Mill School."""
    spans, site = list(word_spans(title)), words(site_name.casefold())
    spelt = [title[start:end].casefold() for start, end in spans]
    first, _, size = SequenceMatcher(a=spelt, b=site, autojunk=False).find_longest_match()
    if size < 2:
        return title
    before, after = spans[:first], spans[first + size :]
    while before and not terms(title[slice(*before[-1])], language):
        before.pop()
    # Where nothing sets it off, a piece of the name may be part of another, as a town's is.
    is_set_off = bool(before) and title[before[-1][1] : spans[first][0]].strip() != ""
    if before and (is_set_off or size == len(site)):
        return title[: before[-1][1]]
    return title[after[0][0] :] if after and not first and size == len(site) else title

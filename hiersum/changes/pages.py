"""Comparing the two versions of one body. Nothing here knows of the site's other changes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from msgspec import UNSET, Struct, UnsetType

from hiersum.changes.contexts import is_price_line
from hiersum.changes.deltas import Delta, Version, deltas_between
from hiersum.changes.marks import differing, is_sentence
from hiersum.changes.noise import line_noise
from hiersum.changes.prices import prices_in
from hiersum.changes.records import PageChange
from hiersum.language.cues import cue_pattern
from hiersum.language.sentences import split_sentences
from hiersum.language.terms import terms
from hiersum.matching import Signature, former_urls, signature
from hiersum.model.content import Block
from hiersum.read.content import SiteRules
from hiersum.read.formats.parse import Parse, parse_of

SAME_SUBJECT = 0.25
"""A page that keeps less of its terms must find its topic again. Higher, and more pages move."""
MAX_DESCRIBED, MAX_FORMER_TEXT = 500, 2000
"""How many of a run's new pages, and of its removed ones, are recorded with some of their text;
and the characters of a removed one. More, and a relaunch swells the store and the report."""
MAX_PRICES = 3
"""A page with more prices sells no one thing. Fewer, and a product in three sizes has no price."""
MAX_BESIDE_LIST = 40
"""Characters that a tag's page has besides its links. More, and a short notice is bookkeeping."""


class Comparison(Struct, frozen=True, array_like=True):
    url: str
    former_url: str
    language: str
    deltas: list[Delta] = []
    titles: tuple[str, str] = ("", "")
    """Where they differ, what the title was and is, without the site's name."""
    is_rewrite: bool = False


def compare_bodies(
    old: Sequence[Parse], new: Sequence[Parse], old_rules: SiteRules, new_rules: SiteRules
) -> list[Comparison]:
    """Each side is read by the rules of its own time, since the template may have changed."""
    if len(old) > 1 or len(new) > 1:
        pairs = _chapter_pairs(old, new, old_rules, new_rules)
    else:
        pairs = [(old[0] if old else _blank(new[0]), page) for page in new or map(_blank, old)]
    return [
        _compare(Version(was, old_rules), Version(now, new_rules))
        if (was.title, was.blocks) != (now.title, now.blocks)
        else Comparison(now.url, was.url, now.language)
        for was, now in pairs
    ]


def _blank(page: Parse) -> Parse:
    """The other side of a body that only one version of could be read."""
    return parse_of(page.url, page.title, [], page.language)


def _chapter_pairs(
    old: Sequence[Parse], new: Sequence[Parse], old_rules: SiteRules, new_rules: SiteRules
) -> list[tuple[Parse, Parse]]:
    """A chapter is known by its title and text, and only then by its URL, which may shift."""
    was = {page.url: page for page in old}
    gone = [signature_of(page.url, [page], old_rules) for page in old]
    origins = former_urls(gone, [signature_of(page.url, [page], new_rules) for page in new], {})
    free = was.keys() - origins.values()
    origins = {url: url for url in free} | origins
    return [(was[origins[page.url]], page) for page in new if page.url in origins]


def signature_of(url: str, pages: Sequence[Parse], rules: SiteRules) -> Signature:
    """Of one page, or of all the chapters of a body."""
    title = (rules.titles.own_title(pages[0]) or pages[0].title) if pages else ""
    return signature(
        url, title, [b for page in pages if page.blocks for b in rules.main_blocks(page)]
    )


def _compare(old: Version, new: Version) -> Comparison:
    was, now = old.page, new.page
    deltas, titles = list(deltas_between(old, new)), ("", "")
    if was.title != now.title:
        # Only the words that differ, which are the same on all pages when a site is renamed.
        left, come = differing(was.title, now.title)
        noise = line_noise(was.title, now.title, now.language)
        deltas.insert(0, Delta(left or None, come or None, "title", noise))
        titles = old.rules.titles.own_title(was), new.rules.titles.own_title(now)
    return Comparison(now.url, was.url, now.language, deltas, titles, _is_rewrite(old, new, deltas))


def _is_rewrite(old: Version, new: Version, deltas: Sequence[Delta]) -> bool:
    changed = sum(len(delta.text) for delta in deltas if delta.is_own and not delta.noise)
    if not changed:
        return False
    texts = [" ".join(block.text for block in version.main) for version in (old, new)]
    if changed < SAME_SUBJECT * min(map(len, texts)):
        return False
    was, now = (set(terms(text, new.page.language)) for text in texts)
    return len(was & now) < SAME_SUBJECT * min(len(was), len(now))


def described(page: PageChange, blocks: Sequence[Block], language: str) -> PageChange:
    """A new or removed page with what its main text says: its offer, or that it is a mere list."""
    own = [block.text for block in blocks if not (block.linked or block.level or block.shared)]
    offer = _offer_in(blocks, language)
    is_list = any(block.linked for block in blocks) and sum(map(len, own)) <= MAX_BESIDE_LIST
    if is_list and not (offer or any(map(is_sentence, own))):
        return replace(page, bookkeeping=True)
    return replace(page, offer=offer)


def opening_of(blocks: Sequence[Block]) -> tuple[str, ...]:
    starts = accumulate((len(block.text) for block in blocks), initial=0)
    early = (block for block, at in zip(blocks, starts, strict=False) if at < MAX_FORMER_TEXT)
    return tuple(block.text[:MAX_FORMER_TEXT] for block in early)


def _offer_in(blocks: Sequence[Block], language: str) -> str | UnsetType:
    """The line with the price of what a page sells, or the sentence that says what it costs."""
    priced = [block.text for block in blocks if not block.code and prices_in(block.text)]
    if len(set(priced)) > MAX_PRICES:
        return UNSET
    says_cost = cue_pattern("changes.price", language).search
    told = (s for text in priced for s in split_sentences(text, language) if says_cost(s))
    return next(filter(is_price_line, priced), None) or next(filter(prices_in, told), UNSET)

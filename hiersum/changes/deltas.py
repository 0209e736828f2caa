"""A page's differences, each with the evidence by which the whole site will judge it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from hiersum.changes.cards import mark_cards, target_of
from hiersum.changes.kinds import (
    ChangeKind,
    change_kind,
    counts_up,
    cues_of,
    is_sentence,
    words_in,
)
from hiersum.changes.pairing import changed_pairs
from hiersum.changes.passages import Passage, passages_of
from hiersum.changes.prices import DIGIT, prices_in
from hiersum.model.content import Block
from hiersum.read.content.rules import SiteRules
from hiersum.read.formats.parse import Parse

MAX_VALUE_WORDS = 3
"""So few words, as in a price, are a value, which means little without the heading above it."""
TRIMMINGS = re.compile(r"\W|(?<!\d)\d{1,3}\W*$")
"""What is not a link's words: an icon, or the number of pages behind it."""

Form = Literal["text", "heading", "row", "title", "link", "entry", "card"]
FOR_OTHERS = ("link", "entry", "card")
"""These speak for another page: a bare link, an entry of a list, and a card."""


class Relink(Struct, frozen=True, array_like=True, gc=False):
    words: str
    was: str
    now: str


class Delta(Struct, frozen=True, array_like=True, gc=False):
    was: str | None
    now: str | None
    form: Form = "text"
    kind: ChangeKind = "text"
    place: int = 0
    is_own: bool = True
    """Whether it is in the page's main text."""
    is_intro: bool = False
    """Whether it comes before all that the page lists."""
    fills_place: bool = False
    """Whether all that stands in its place on the page has changed."""
    targets: tuple[str, str] = ("", "")
    """The page that it spoke for, and the one that it speaks for."""
    under: str = ""
    """The page that it may be an excerpt of."""
    relinks: tuple[Relink, ...] = ()
    cues: tuple[str, ...] = ()
    label: str = ""

    @property
    def text(self) -> str:
        return self.now or self.was or ""


class Version:
    """One side of a comparison. Its main text is only looked for if something differs."""

    def __init__(self, page: Parse, rules: SiteRules) -> None:
        self.page, self.rules = page, rules
        passages = passages_of(page.blocks)
        mark_cards(passages, page.url)
        self.passages = [p for p in passages if not (p.is_bare and p.block.aside)]

    @cached_property
    def main(self) -> list[Block]:
        return self.rules.main_blocks(self.page) if self.page.blocks else []

    @cached_property
    def own(self) -> set[tuple[str, int]]:
        return {(block.text, block.place) for block in self.main}

    @cached_property
    def cards(self) -> list[str]:
        return list(dict.fromkeys(passage.card for passage in self.passages if passage.card))

    @cached_property
    def linked(self) -> set[str]:
        return {url for passage in self.passages if passage.is_bare for _, url in passage.links}

    @cached_property
    def intro(self) -> set[int]:
        inside = (passage for passage in self.passages if not passage.block.aside)
        return {id(p.block) for p in takewhile(lambda p: not self.target(p, self), inside)}

    def owns(self, passage: Passage | None) -> bool:
        return passage is not None and (passage.block.text, passage.block.place) in self.own

    def target(self, passage: Passage | None, other: "Version") -> str:
        """What only stands beside a link speaks for its page if it came or went with that link."""
        if passage is None:
            return ""
        beside = "" if passage.beside in other.linked else passage.beside
        return passage.card or target_of(passage, self.page.url) or beside


def deltas_between(old: Version, new: Version) -> Iterator[Delta]:
    """In reading order, without what the two versions alone show to be no edit."""
    language, known = new.page.language, {passage.key for passage in old.passages}
    steady = {passage.block.place for passage in new.passages if passage.key in known}
    same_cards = old.cards == new.cards
    for was, now in changed_pairs(old.passages, new.passages, language):
        passage, version = (now, new) if now else (was, old)
        assert passage
        sides = [side for side in (was, now) if side]
        targets = old.target(was, new), new.target(now, old)
        is_own = old.owns(was) or new.owns(now)
        kind: ChangeKind = "offer" if is_own and prices_in(passage.text) else "text"
        if was and now:
            kind = change_kind(was.text, now.text, language)
        form = _form_of(sides, targets)
        delta = Delta(
            was=was.text if was else None,
            now=now.text if now else None,
            form=form,
            kind=kind,
            place=passage.block.place,
            is_own=is_own,
            is_intro=id(passage.block) in version.intro,
            fills_place=passage.block.place not in steady,
            targets=targets if form in FOR_OTHERS else ("", ""),
            under=passage.under,
            relinks=_relinks_of(was, now) if was and now else (),
            cues=cues_of(was.text, now.text) if was and now and kind == "figure" else (),
            label=_label_of(passage, bool(was and now)),
        )
        if _may_matter(delta, passage, same_cards):
            yield delta


def _form_of(sides: Sequence[Passage], targets: tuple[str, str]) -> Form:
    if all(side.card for side in sides):
        return "card"
    if any(targets) and all(side.is_bare for side in sides):
        return "link"
    if sum(map(bool, targets)) == len(sides):
        return "entry"
    return "row" if sides[-1].is_row else "heading" if sides[-1].block.level else "text"


def _relinks_of(was: Passage, now: Passage) -> tuple[Relink, ...]:
    """The links that have kept their words, and lead elsewhere."""
    old, new = set(was.links), set(now.links)
    left = {words: url for words, url in was.links if (words, url) not in new}
    come = (link for link in now.links if link not in old and link[0] in left)
    return tuple(Relink(words, left[words], url) for words, url in come)


def _is_value(passage: Passage) -> bool:
    return not passage.block.level and len(words_in(passage.text)) <= MAX_VALUE_WORDS


def _label_of(passage: Passage, is_paired: bool) -> str:
    """A cell comes with its row, and a figure or a status with the heading that it stands under."""
    needs_one = _is_value(passage) and (is_paired or DIGIT.search(passage.text))
    return passage.label if passage.block.cell or needs_one else ""


def _may_matter(delta: Delta, passage: Passage, same_cards: bool) -> bool:
    is_paired, same_target = bool(delta.was and delta.now), len({*delta.targets}) == 1
    if delta.kind == "trivial" and not (delta.relinks and delta.is_own):
        return False
    if delta.kind == "offer" and is_paired and same_target:
        # Beside the main text, a price among other words is an advertisement for something else.
        reworded = {*words_in(delta.was or "")} ^ {*words_in(delta.text)}
        return delta.is_own or _is_value(passage) or len(reworded) <= MAX_VALUE_WORDS
    if not delta.is_own:  # A template's prose may matter, if to all pages.
        if delta.kind == "figure" and counts_up(delta.was or "", delta.text):
            return False
        return (is_paired or not _is_value(passage)) and not (passage.is_bare or any(delta.targets))
    if delta.form == "link":  # One that comes or goes is a menu in all but name.
        was, now = (TRIMMINGS.sub("", text or "") for text in (delta.was, delta.now))
        return (was != now and not passage.block.level) if same_target else delta.was == delta.now
    if delta.form == "card":  # Among cards that come and go, a date may be a neighbour's.
        return same_cards or (same_target and is_sentence(delta.text))
    return True

"""A page's differences, each with the evidence by which the whole site will judge it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from hiersum.changes.cards import mark_cards, target_of
from hiersum.changes.contexts import is_price_line, is_value, mark_contexts
from hiersum.changes.marks import is_sentence, words_in
from hiersum.changes.noise import line_noise
from hiersum.changes.pairing import MIN_LIKENESS, changed_pairs, names_of_move
from hiersum.changes.passages import Passage, passages_of
from hiersum.changes.prices import DIGIT, price_change
from hiersum.changes.records import BETWEEN_CELLS, NoiseReason
from hiersum.language.cues import cue_pattern
from hiersum.matching import dice
from hiersum.model.content import Block
from hiersum.read.content import SiteRules
from hiersum.read.formats.parse import Parse

_TRIMMINGS = re.compile(r"\W|(?<!\d)\d{1,3}\W*$")
"""What is not a link's words: an icon, or the number of pages behind it."""

Form = Literal["text", "code", "heading", "row", "title", "link", "entry", "card"]
FOR_OTHERS = ("link", "entry", "card")
"""These speak for another page: a bare link, an entry of a list, and a card."""


class Relink(Struct, frozen=True, array_like=True, gc=False):
    words: str
    was: str
    now: str


class Delta(Struct, array_like=True, gc=False):
    was: str | None
    now: str | None
    form: Form = "text"
    noise: NoiseReason | None = None
    """Why it is no edit, if its own page shows that."""
    targets: tuple[str, str] = ("", "")
    """The page that it spoke for, and the one that it speaks for."""
    offer: Literal["", "price", "stock"] = ""
    place: int = 0
    is_own: bool = True
    """Whether it is in the page's main text."""
    is_aside: bool = False
    is_intro: bool = False
    """Whether it comes before all that the page lists."""
    is_alike: bool = False
    """Whether `now` is `was` with a few words changed."""
    is_moved: bool = False
    """Whether it only stands under another heading."""
    under: str = ""
    """The page that it may be an excerpt of."""
    relinks: tuple[Relink, ...] = ()
    labels: tuple[str, str] = ("", "")
    """What is put before `was` and `now`, where they mean little alone."""
    context: str = ""

    @property
    def text(self) -> str:
        return self.now or self.was or ""

    @property
    def key(self) -> int:
        """The same for the same change, on whichever page."""
        return hash((self.was, self.now, self.labels, self.relinks, self.form == "title"))


class Version:
    """One side of a comparison. Its main text is only looked for if something differs."""

    def __init__(self, page: Parse, rules: SiteRules) -> None:
        self.page, self.rules = page, rules
        passages = passages_of(page.blocks)
        mark_cards(passages, page.url)
        mark_contexts(passages, page.regions)
        self.menu = {p.text: p.links for p in passages if p.is_bare and p.block.aside}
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
        return {p.number for p in takewhile(lambda p: not self.target(p, self), inside)}

    def owns(self, passage: Passage | None) -> bool:
        return passage is not None and (passage.block.text, passage.block.place) in self.own

    def target(self, passage: Passage | None, other: "Version") -> str:
        """What only stands beside a link speaks for its page if it came or went with that link."""
        if passage is None:
            return ""
        beside = "" if passage.beside in other.linked else passage.beside
        return passage.card or target_of(passage, self.page.url) or beside


def deltas_between(old: Version, new: Version) -> Iterator[Delta]:
    """In reading order, and then the links of menus."""
    language = new.page.language
    for was, now in changed_pairs(old.passages, new.passages, language):
        passage, version = (now, new) if now else (was, old)
        assert passage
        delta = Delta(was.text if was else None, now.text if now else None)
        if was and now and was.key == now.key:
            delta.noise = "order"
            yield delta
            continue
        targets = old.target(was, new), new.target(now, old)
        delta.form = _form_of([side for side in (was, now) if side], targets)
        delta.targets = targets if delta.form in FOR_OTHERS else ("", "")
        delta.place, delta.under = passage.block.place, passage.under
        delta.is_own, delta.is_aside = old.owns(was) or new.owns(now), passage.block.aside
        delta.is_intro = passage.number in version.intro
        if was and now:
            delta.is_moved, delta.relinks = was.wording == now.wording, _relinks_of(was, now)
            words = ({*words_in(side.text)} or {""} for side in (was, now))
            delta.is_alike = dice(*words) >= MIN_LIKENESS
        delta.offer = _offer_in(delta, language)
        # A bare link that went to another heading is main text, though a menu of such links is not.
        delta.is_own |= delta.is_moved and delta.form == "link"
        delta.noise = _noise_of(delta, passage, old.cards == new.cards)
        # On a plan's card, "3 downloads" is what one pays for.
        is_sold = delta.offer == "price" or (passage.in_price_card and passage.is_listed)
        if was and now and not (delta.noise or delta.is_moved or is_sold or delta.form == "code"):
            delta.noise = line_noise(was.text, now.text, language, delta.is_own)
        if delta.is_own or delta.offer:
            delta.labels, delta.context = (
                _labels_of(delta, was, now),
                _context_of(passage, was, now),
            )
        yield delta
    for text in sorted(old.menu.keys() ^ new.menu.keys()):
        url = next((url for _, url in old.menu.get(text) or new.menu.get(text, ())), "")
        gone, come = (text, None) if text in old.menu else (None, text)
        yield Delta(gone, come, "link", "template", (url, url))


def _form_of(sides: Sequence[Passage], targets: tuple[str, str]) -> Form:
    if all(side.card for side in sides):
        return "card"
    if any(targets) and all(side.is_bare for side in sides):
        return "link"
    if sum(map(bool, targets)) == len(sides):
        return "entry"
    block = sides[-1].block
    return (
        "row" if sides[-1].cells else "heading" if block.level else "code" if block.code else "text"
    )


def _relinks_of(was: Passage, now: Passage) -> tuple[Relink, ...]:
    """The links that have kept their words, and lead elsewhere."""
    old, new = set(was.links), set(now.links)
    left = {words: url for words, url in was.links if (words, url) not in new}
    come = (link for link in now.links if link not in old and link[0] in left)
    return tuple(Relink(words, left[words], url) for words, url in come)


def _offer_in(delta: Delta, language: str) -> Literal["", "price", "stock"]:
    was, now = delta.was or "", delta.now or ""
    if delta.form != "code" and price_change(was, now):
        return "price"
    is_status = was and now and was != now and is_value(was) and is_value(now)
    return (
        "stock"
        if is_status and cue_pattern("changes.stock", language).search(f"{was} {now}")
        else ""
    )


def _noise_of(delta: Delta, passage: Passage, same_cards: bool) -> NoiseReason | None:
    """Whether it is the template's, or only presents another page."""
    was, now, same_target = delta.was, delta.now, len({*delta.targets}) == 1
    if delta.is_moved:
        return "other_pages" if delta.form == "card" else None if delta.is_own else "template"
    if was and now and delta.offer and same_target:
        # Beside the main text, a price among other words is an advertisement for something else.
        return None if delta.is_own or delta.is_alike or is_value(now) else "template"
    if not delta.is_own:  # A template's prose may matter, if to all pages.
        if passage.is_bare or any(delta.targets):
            return "other_pages"
        return None if (was and now) or not is_value(delta.text) else "template"
    if delta.form == "link":  # One that comes or goes is a menu in all but name.
        is_reworded = _TRIMMINGS.sub("", was or "") != _TRIMMINGS.sub("", now or "")
        is_edit = is_reworded if same_target else was == now
    else:  # Among cards that come and go, a date may be a neighbour's.
        is_edit = delta.form != "card" or same_cards or (same_target and is_sentence(delta.text))
    return None if is_edit else "other_pages"


def _labels_of(delta: Delta, was: Passage | None, now: Passage | None) -> tuple[str, str]:
    """A cell comes with its row, and a figure or a status with the names that it stands under."""
    if was and now and delta.is_moved:
        return names_of_move(was, now)

    def needs_name(side: Passage) -> bool:
        is_field = is_value(side.text) and bool((was and now) or DIGIT.search(side.text))
        return is_price_line(side.text) or (
            is_field and not (side.block.level or side.block.marker)
        )

    def label(side: Passage | None) -> str:
        if side is None or side.cells:
            return ""
        if side.block.cell:
            return side.lead
        return BETWEEN_CELLS.join(_names_of(side) * any(map(needs_name, filter(None, (was, now)))))

    return label(was), label(now)


def _context_of(passage: Passage, was: Passage | None, now: Passage | None) -> str:
    """For a row, also its first cell, and the column of a figure that is one of several."""
    names, cell = _names_of(passage), passage.block.cell
    if passage.cells and cell and (cell.row or not cell.is_header):
        old, new = (dict(side.cells[1:] if side else ()) for side in (was, now))
        columns = [name for name in new | old if old.get(name) != new.get(name)]
        is_grid = sum(bool(DIGIT.search(text)) for text in (new | old).values()) > 1
        names += [*columns * (is_grid and len(columns) == 1), passage.cells[0][1]]
    return ", ".join(filter(None, names))


def _names_of(passage: Passage) -> list[str]:
    lead = "" if passage.block.marker else passage.lead.rstrip(":：")
    return [name for name in (passage.outer, passage.heading, lead) if name]

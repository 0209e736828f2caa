"""A topic's name and keywords, from its candidate phrases."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from hiersum.describe.candidates import Candidate
from hiersum.describe.languages import and_more, is_compound, joined
from hiersum.model.units import fits_name

KEYWORDS, MAX_KEYWORD_TERMS = 8, 3
"""More keywords overflow a line, and longer ones are titles."""
PAIRED = 24
"""Pairs are made from so many of the best phrases. More cost time by their square."""
COVERAGE = 2.5
"""Exponent: how much it counts that a name is true of more pages. Lower, and a topic is named after
its most striking part; higher, and after a word so vague that it fits all."""
PAIR = 0.72
"""What is left of a name's worth if it has two parts. Higher, and most names are pairs; lower,
and a topic of two subjects gets a vague word, or the name of one."""
MORE = 0.4
"""And what is left if it ends in "and more". Higher, and that is no longer a last resort."""
MIN_PART, MIN_GAIN = 0.2, 0.08
"""The coverage that each part of a pair must have, and must add. Lower, and one page's title or a
synonym is tacked on; higher, and a topic's second subject goes unnamed."""
ENOUGH = 0.45
"""A name of less coverage ends in "and more". Higher, and many do; lower, and some mislead."""
MOST = 0.65
"""A phrase of this coverage needs no partner for one odd page, and may name a topic of leftovers.
Lower, and a word that they use in passing does; higher, and a subject is "Other pages"."""
MIN_APPEAL = 0.5
"""A phrase of less is used all over the site. Higher, and a plain word is no subject."""


class Name(NamedTuple):
    parts: tuple[str, ...]
    coverage: float
    appeal: float
    is_part: bool = False

    @property
    def needs_more(self) -> bool:
        return self.is_part or self.coverage < ENOUGH

    @property
    def worth(self) -> float:
        return float(round(self.coverage**COVERAGE * self.appeal * MORE**self.needs_more, 9))


def names(options: Sequence[Candidate], language: str) -> Iterator[str]:
    """Names for a topic, the best first. `options` come the best first too."""
    options = [option for option in options if fits_name(option.text)]
    singles = (Name((o.text,), o.truth.mean(), o.appeal, o.is_part) for o in options)
    for name in sorted([*singles, *_pairs(options, language)], key=lambda name: -name.worth):
        yield and_more(name.parts[0], language) if name.needs_more else joined(name.parts, language)
    for number in count(2):
        yield f"{options[0].text.partition(' ')[0][:50] if options else 'Pages'} ({number})"


def is_subject(option: Candidate) -> bool:
    """Whether it is what the pages are about: half of them stress it, or two do and most use it."""
    stressing, pages = np.count_nonzero(option.truth == 1), len(option.truth)
    is_used = stressing > 1 and option.truth.mean() >= MOST
    return option.appeal >= MIN_APPEAL and bool(is_used or stressing >= max(3, pages / 2))


def _pairs(options: Sequence[Candidate], language: str) -> Iterator[Name]:
    """Two phrases that are true of different pages, the truer first."""
    plain = [o for o in options if not is_compound(o.text, language)][:PAIRED]
    if not plain:
        return
    plain.sort(key=lambda option: -round(option.truth.sum(), 9))
    truths = np.array([option.truth for option in plain])
    alone, both = truths.mean(axis=1).tolist(), np.maximum(truths, truths[:, None]).mean(2).tolist()
    for (m, first), (n, second) in combinations(enumerate(plain), 2):
        gain = both[m][n] - alone[m]
        is_odd_page = alone[m] >= MOST and round(gain * len(first.truth), 9) <= 1
        adds = alone[n] >= MIN_PART and gain >= MIN_GAIN and not is_odd_page
        if adds and first.terms.isdisjoint(second.terms):
            share = alone[m] / (alone[m] + alone[n])
            appeal = PAIR * first.appeal**share * second.appeal ** (1 - share)
            yield Name((first.text, second.text), both[m][n], appeal)


def keywords(options: Sequence[Candidate]) -> tuple[str, ...]:
    """The best short phrases, no two with a word in common."""
    chosen: list[str] = []
    seen: set[str] = set()
    for option in options:
        if len(option.terms) <= MAX_KEYWORD_TERMS and seen.isdisjoint(option.terms):
            chosen.append(option.text)
            seen |= option.terms
    return tuple(chosen[:KEYWORDS])

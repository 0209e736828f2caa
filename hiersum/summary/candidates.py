"""The phrases that could name a topic, and how true each is of each of its pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import ArrayLike

from hiersum.summary.phrasebook import Phrasebook, Terms, Uses
from hiersum.summary.profiles import Profile
from hiersum.vectors import Floats, Indices

CANDIDATES, BORROWED = 50, 20
"""How many of a topic's own phrases are weighed, and how many of its weightiest words are looked
for in other pages' titles. More cost time, and seldom win."""
SUPPORT, DISTINCT, LONGER = 0.35, 0.35, 1.1
"""Exponents: how much it counts that a phrase is much used, rare elsewhere, and long. Raising them
favours, in turn, the site's catchwords, its jargon and pieces of headlines."""
MIN_SUPPORT = 0.35
"""More than one heading gives, or one phrase cut short. Lower, and "Fault Tolerant" is a name."""
TITLE_BONUS = 1.6
"""For a page's whole title. Higher, and one page names its topic; lower, and a hub's is missed."""
LOOSE = 0.6
"""How much it counts that a page has a phrase's words, if not in a row. Higher, and one page's
title passes for all; lower, and only single words are true of enough pages."""
STRESSED = 0.8
"""The prominence from which a phrase is wholly true of a page: a little under that of its title.
Lower, and a passing word is as true; higher, and no phrase is true of a long page."""


@dataclass(frozen=True)
class Candidate:
    text: str
    terms: frozenset[str]
    truth: Floats
    """For each sampled page, from 0 to 1."""
    appeal: float
    """How good a name it is of the pages that it is true of."""
    is_part: bool = False
    """Whether it is the name of one part of the topic, and so cannot be that of the whole."""

    @property
    def worth(self) -> float:
        return round(float(self.truth.sum()) * self.appeal, 9)


def mined(profile: Profile, phrasebook: Phrasebook) -> list[Candidate]:
    """The phrases of the pages' own titles, first sentences and headings."""
    uses = shortlist(profile, phrasebook)
    if not uses:
        return []
    lexicon = profile.lexicon
    words, word_starts = flattened([lexicon.terms(terms).tolist() for terms in uses])
    runs, run_starts = flattened(list(map(lexicon.sequence, uses)))
    stress = profile.prominence(np.concatenate([words, runs]))
    lengths = np.array(list(map(len, uses)))
    loose = np.multiply.reduceat(stress[: len(words)], word_starts) ** (1 / lengths[:, None])
    exact = np.minimum.reduceat(stress[len(words) :], run_starts)
    # The parts of a name such as "pg_tables" say nothing when they stand apart.
    apart = np.array([any("_" not in f or " " in f for f in forms) for forms in uses.values()])
    # Words that only one page has in a row, and not as its title, may be no phrase at all.
    titles = {p.terms for e in profile.entries for p, w in e.gist.mentions.items() if w == 1}
    is_title = np.array([terms in titles for terms in uses])
    apart &= is_title | (np.count_nonzero(exact, axis=1) > 1)
    truths = truth(exact + LOOSE * apart[:, None] * (loose - exact))

    distinct = np.maximum(
        np.maximum.reduceat(profile.distinctness(words), word_starts),
        np.maximum.reduceat(profile.distinctness(runs), run_starts),
    )
    commonness = np.minimum.reduceat(profile.site.use(runs), run_starts) / (profile.site.size + 1)
    support = np.array([sum(forms.values()) for forms in uses.values()])
    appeals = appeal(support, distinct, lengths) * (1 - commonness)
    appeals *= np.where(is_title, TITLE_BONUS, 1)
    return [
        Candidate(phrasebook.spelling(terms, forms), frozenset(terms), truths[n], appeals[n])
        for n, (terms, forms) in enumerate(uses.items())
    ]


def appeal(support: ArrayLike, distinctness: ArrayLike, terms: ArrayLike) -> Floats:
    length = np.minimum(terms, 3)
    worth: Floats = np.power(support, SUPPORT) * np.power(distinctness, DISTINCT) * length**LONGER
    return worth


def truth(prominence: Floats) -> Floats:
    """Where a quarter of the titles have a phrase, a mention elsewhere counts for little."""
    stress = np.minimum(prominence / STRESSED, 1)
    is_titular = (stress == 1).mean(axis=1, keepdims=True) >= 1 / 4
    shares: Floats = np.sqrt(stress) * np.where(is_titular, stress, 1)
    return shares


def flattened(lists: Sequence[list[int]]) -> tuple[Indices, list[int]]:
    """All the items, and where each list starts among them."""
    starts = list(accumulate(map(len, lists), initial=0))[:-1]
    return np.fromiter(chain.from_iterable(lists), np.int64), starts


def shortlist(profile: Profile, phrasebook: Phrasebook) -> Uses:
    """The likeliest phrases of these pages, and the site's phrases for their weightiest words."""
    found = phrasebook.uses_in(profile.entries).items()
    uses = {terms: forms for terms, forms in found if sum(forms.values()) >= MIN_SUPPORT}
    known = list(dict.fromkeys(chain.from_iterable(uses)))
    weights = dict(zip(known, profile.weights(profile.lexicon.terms(known)).tolist(), strict=True))

    def promise(terms: Terms) -> float:
        weight = sum(map(weights.__getitem__, terms)) / len(terms) ** 0.7
        return float(sum(uses[terms].values()) ** 0.5 * weight)

    listed = {terms: uses[terms] for terms in sorted(uses, key=promise, reverse=True)[:CANDIDATES]}
    for feature in profile.weightiest(BORROWED).tolist():
        if terms := phrasebook.by_feature.get(feature):
            forms = phrasebook.uses[terms]
            scale = min(1, 1 / sum(forms.values())) / 2
            listed.setdefault(terms, {text: weight * scale for text, weight in forms.items()})
    return listed

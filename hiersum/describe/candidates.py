"""The phrases that could name a topic, and how true each is of each of its pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import ArrayLike

from hiersum.describe.phrasebook import Phrasebook, Terms, Uses
from hiersum.describe.profiles import Profile
from hiersum.vectors import Floats, Indices

CANDIDATES, BORROWED = 50, 20
"""How many of a topic's own phrases are weighed, and how many of its weightiest words are looked
for in other pages' titles. More cost time, and seldom win."""
SUPPORT, DISTINCT, LONGER = 0.45, 0.2, 1.3
"""Exponents: how much it counts that a phrase is much used, rare elsewhere, and long. Raising them
favours, in turn, the site's catchwords, its jargon and pieces of headlines."""
MIN_SUPPORT = 0.35
"""More than one heading gives, or one phrase cut short. Lower, and "Fault Tolerant" is a name."""
TITLE_BONUS = 1.6
"""For a page's whole title. Higher, and one page names its topic; lower, and a hub's is missed."""
LOOSE = 0.6
"""How much it counts that a page has a phrase's words, if not in a row. Higher, and one page's
title passes for all; lower, and only single words are true of enough pages."""
SERIES = 0.3
"""A phrase is one of a series if this share of the titles have only a word of it. Higher, and one
member names them all; lower, and a hub's title is taken for a member's."""
CONTRAST = 0.25
"""A phrase has its full appeal if the rest of the parent topic uses it this much less. Lower, and a
word that fits the siblings as well is a name; higher, and only jargon is."""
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


class Features:
    """Those of several phrases, end to end, so that all are looked up at once."""

    def __init__(self, phrases: Sequence[list[int]]) -> None:
        self.all: Indices = np.fromiter(chain.from_iterable(phrases), np.int64)
        self.starts = list(accumulate(map(len, phrases), initial=0))[:-1]

    def reduced(self, function: np.ufunc, values: Floats) -> Floats:
        """From a value or row for each feature to one for each phrase."""
        found: Floats = function.reduceat(values, self.starts)
        return found


def mined(profile: Profile, phrasebook: Phrasebook) -> list[Candidate]:
    """The phrases of the pages' own titles, first sentences and headings."""
    if not (uses := _shortlist(profile, phrasebook)):
        return []
    words = Features([profile.lexicon.terms(terms).tolist() for terms in uses])
    runs = Features(list(map(profile.lexicon.sequence, uses)))
    titles = {p.terms for e in profile.entries for p, w in e.highlights.mentions.items() if w == 1}
    is_title = np.array([terms in titles for terms in uses])
    truths = _truth(_prominence(profile, uses, words, runs, is_title))

    distinctness = np.maximum(
        *(each.reduced(np.maximum, profile.distinctness(each.all)) for each in (words, runs))
    )
    commonness = runs.reduced(np.minimum, profile.site.use(runs.all)) / (profile.site.size + 1)
    contrast = runs.reduced(np.maximum, profile.contrast(runs.all))
    support = [sum(forms.values()) for forms in uses.values()]
    appeals = appeal(support, distinctness, list(map(len, uses))) * (1 - commonness)
    appeals *= np.where(is_title, TITLE_BONUS, 1) * (contrast / CONTRAST).clip(CONTRAST / 2, 1)
    return [
        Candidate(phrasebook.spelling(terms, forms), frozenset(terms), truths[n], appeals[n])
        for n, (terms, forms) in enumerate(uses.items())
    ]


def _prominence(
    profile: Profile, uses: Uses, words: Features, runs: Features, is_title: Indices
) -> Floats:
    """Of each phrase on each page. Its words count for something where they stand apart."""
    stress = profile.prominence(np.concatenate([words.all, runs.all]))
    of_words, of_runs = stress[: len(words.all)], stress[len(words.all) :]
    exact = runs.reduced(np.minimum, of_runs)
    loose = words.reduced(np.multiply, of_words) ** np.array([[1 / len(terms)] for terms in uses])

    # But not the parts of a name such as "pg_tables";
    apart = np.array([any("_" not in f or " " in f for f in forms) for forms in uses.values()])
    # nor words that only one page has in a row, and not as its title, which may be no phrase;
    apart &= is_title | (np.count_nonzero(exact, axis=1) > 1)
    # nor those of "Leek Soup", where many other titles have "Soup".
    others = (words.reduced(np.maximum, of_words) >= STRESSED) & (exact < STRESSED)
    apart &= others.sum(axis=1) < max(SERIES * len(profile.entries), 3)
    blended: Floats = exact + LOOSE * apart[:, None] * (loose - exact)
    return blended


def appeal(support: ArrayLike, distinctness: ArrayLike, terms: ArrayLike) -> Floats:
    length = np.minimum(terms, 3)
    worth: Floats = np.power(support, SUPPORT) * np.power(distinctness, DISTINCT) * length**LONGER
    return worth


def _truth(prominence: Floats) -> Floats:
    """Where a quarter of the titles have a phrase, a mention elsewhere counts for little."""
    stress = np.minimum(prominence / STRESSED, 1)
    is_titular = (stress == 1).mean(axis=1, keepdims=True) >= 1 / 4
    shares: Floats = np.sqrt(stress) * np.where(is_titular, stress, 1)
    return shares


def _shortlist(profile: Profile, phrasebook: Phrasebook) -> Uses:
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

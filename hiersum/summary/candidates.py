"""The phrases that could name a topic, and how true each is of each of its pages."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from hiersum.model.content import Content
from hiersum.model.units import Phrase
from hiersum.summary.phrasebook import Terms, Uses
from hiersum.summary.profiles import Feature, Profile
from hiersum.vectors import Floats

Sections = Mapping[Phrase, Set[str]]
"""The phrases in the names of the sections below a topic, each with the pages of its sections."""
CANDIDATES, BORROWED = 50, 10
MAX_PAGES = 400
SUPPORT, DISTINCT, LONGER = 0.35, 0.7, 0.7
"""Exponents: how much it counts that a phrase is much used, rare elsewhere, and long."""
LOOSE = 0.4
"""How much it counts that a page has a phrase's words, if not in a row."""
SECTION_BONUS = 2.0


@dataclass(frozen=True)
class Candidate:
    text: str
    terms: frozenset[str]
    truth: Floats
    """For each page, from 0 to 1."""
    distinctness: float
    appeal: float

    def worth(self, wanted: Floats) -> float:
        return float(self.truth @ wanted) * self.appeal


def candidates(profile: Profile, sections: Sections) -> list[Candidate]:
    """The best first: true of many of the pages, of few others, and used in titles."""
    sample = slice(0, None, 1 + len(profile.pages) // MAX_PAGES)
    pages = profile.pages[sample]
    uses = shortlist(profile, pages)
    for phrase in sections:
        uses.setdefault(phrase.terms, {})[phrase.text] = 1
    features = [
        f for f in dict.fromkeys(chain(*map(features_of, uses))) if f in profile.lexicon.column
    ]
    columns = profile.columns(features)
    absent = np.zeros(len(pages))
    stress = dict(zip(features, profile.rows[sample][:, columns].toarray().T, strict=True))
    distinctness = dict(zip(features, profile.distinctness(columns).tolist(), strict=True))
    shares = profile.lexicon.totals[columns] / (len(profile.lexicon.row) + 1)
    commonness = dict(zip(features, shares.tolist(), strict=True))
    headed = {phrase.terms: urls for phrase, urls in sections.items()}

    found = []
    for terms, forms in uses.items():
        exact = np.min([stress.get(f, absent) for f in list(pairwise(terms)) or terms], axis=0)
        loose = np.prod([stress.get(term, absent) for term in terms], axis=0) ** (1 / len(terms))
        # The parts of a name such as "pg_tables" say nothing when they stand apart.
        is_one_name = all("_" in form and " " not in form for form in forms)
        truth = exact if is_one_name else (1 - LOOSE) * exact + LOOSE * loose
        distinct = max(distinctness.get(f, 0) for f in features_of(terms))
        appeal = sum(forms.values()) ** SUPPORT * distinct**DISTINCT * min(len(terms), 3) ** LONGER
        appeal *= 1 - min(commonness.get(f, 0) for f in features_of(terms))
        if terms in headed:
            truth = np.maximum(truth, [page.url in headed[terms] for page in pages])
            appeal *= SECTION_BONUS
        text = profile.lexicon.phrasebook.spelling(terms, forms)
        found.append(Candidate(text, frozenset(terms), truth, distinct, appeal))
    return sorted(found, key=lambda candidate: -round(candidate.truth.sum() * candidate.appeal, 9))


def features_of(terms: Terms) -> list[Feature]:
    return [*terms, *pairwise(terms)]


def shortlist(profile: Profile, pages: Sequence[Content]) -> Uses:
    """The likeliest phrases of these pages, and the site's phrases for their weightiest words."""
    lexicon = profile.lexicon
    uses = lexicon.phrasebook.uses_in(pages)
    known = [term for term in dict.fromkeys(chain(*uses)) if term in lexicon.column]
    weights = dict(zip(known, profile.weights(profile.columns(known)).tolist(), strict=True))

    def promise(terms: Terms) -> float:
        weight = sum(weights.get(term, 0) for term in terms) / len(terms) ** 0.7
        return float(sum(uses[terms].values()) ** 0.5 * weight)

    listed = {terms: uses[terms] for terms in sorted(uses, key=promise, reverse=True)[:CANDIDATES]}
    for feature in profile.weightiest(BORROWED):
        terms = (feature,) if isinstance(feature, str) else feature
        if forms := lexicon.phrasebook.uses.get(terms):
            listed.setdefault(terms, {text: weight / 2 for text, weight in forms.items()})
    return listed

"""The phrases that could name a topic, and how true each is of each of its pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from hiersum.model.content import Content
from hiersum.model.units import Phrase
from hiersum.summary.profiles import Feature, Profile
from hiersum.vectors import Floats

Terms = tuple[str, ...]
Sections = Mapping[Phrase, Set[str]]
"""The phrases in the names of the sections below a topic, each with the pages of its sections."""
CANDIDATES = 60
MAX_PAGES = 400
SUPPORT, DISTINCT, LONGER, LOOSE, LINKED, SECTION = 0.3, 0.8, 0.5, 0.4, 0.5, 2.0


@dataclass(frozen=True)
class Candidate:
    text: str
    terms: frozenset[str]
    truth: Floats
    """For each page, from 0 to 1."""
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
    headed = {phrase.terms: urls for phrase, urls in sections.items()}

    found = []
    for terms, forms in uses.items():
        exact = np.min([stress.get(f, absent) for f in list(pairwise(terms)) or terms], axis=0)
        loose = np.prod([stress.get(term, absent) for term in terms], axis=0) ** (1 / len(terms))
        truth = (1 - LOOSE) * exact + LOOSE * loose
        distinct = max(distinctness.get(f, 0) for f in features_of(terms))
        appeal = sum(forms.values()) ** SUPPORT * distinct**DISTINCT * min(len(terms), 3) ** LONGER
        if terms in headed:
            truth = np.maximum(truth, [page.url in headed[terms] for page in pages])
            appeal *= SECTION
        text = spelling(forms, profile.lexicon.uncapitalized)
        found.append(Candidate(text, frozenset(terms), truth, appeal))
    return sorted(found, key=lambda candidate: -round(candidate.truth.sum() * candidate.appeal, 9))


def features_of(terms: Terms) -> list[Feature]:
    return [*terms, *pairwise(terms)]


def shortlist(profile: Profile, pages: Sequence[Content]) -> dict[Terms, dict[str, float]]:
    """The likeliest phrases, each with how much each of its spellings is used."""
    uses: dict[Terms, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for phrase, weight in chain.from_iterable(page.mentions.items() for page in pages):
        uses[phrase.terms][phrase.text] += weight
    known = [term for term in dict.fromkeys(chain(*uses)) if term in profile.lexicon.column]
    weights = dict(zip(known, profile.weights(profile.columns(known)).tolist(), strict=True))

    def promise(terms: Terms) -> float:
        weight = sum(weights.get(term, 0) for term in terms) / len(terms) ** 0.7
        return float(sum(uses[terms].values()) ** 0.5 * weight)

    return {terms: uses[terms] for terms in sorted(uses, key=promise, reverse=True)[:CANDIDATES]}


def spelling(forms: Mapping[str, float], uncapitalized: Set[str]) -> str:
    """The usual form, in the plural if the site has one, and with a capital if it may take one."""
    text = max(forms, key=forms.__getitem__)
    plurals = (f"{text}s".lower(), f"{text}es".lower(), f"{text[:-1]}ies".lower())
    text = next((form for form in forms if form.lower() in plurals), text)
    first = text.partition(" ")[0]
    if first.isalpha() and first.islower() and first not in uncapitalized:
        return text[0].upper() + text[1:]
    return text

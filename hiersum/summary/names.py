"""Naming a topic with the phrases that its pages use."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from hiersum.model.units import Phrase, fits_name
from hiersum.summary.profiles import Profile
from hiersum.vectors import Floats

CANDIDATES = 80
MAX_PAGES = 400
KEYWORDS = 8
MAX_PARTS = 3
STRESSED = 0.4
ENOUGH = 0.6
SUPPORT, DISTINCT, LONGER, GAIN = 0.5, 0.5, 0.3, 0.35
AND = {"en": " and ", "ja": "、", "zh": "、"}


@dataclass(frozen=True)
class Candidate:
    text: str
    terms: frozenset[str]
    truth: Floats
    """For each page, how far the phrase is true of it."""
    appeal: float

    def worth(self, wanted: Floats) -> float:
        return float(self.truth @ wanted) * self.appeal


def candidates(profile: Profile, sections: Mapping[str, Set[str]]) -> list[Candidate]:
    """Phrases from titles, headings and first sentences, and the names of `sections`; best first."""
    sample = slice(0, None, 1 + len(profile.pages) // MAX_PAGES)
    pages = profile.pages[sample]
    support: dict[tuple[str, ...], float] = defaultdict(float)
    spellings: dict[tuple[str, ...], list[tuple[Phrase, float]]] = defaultdict(list)
    for phrase, weight in chain.from_iterable(page.mentions.items() for page in pages):
        support[phrase.terms] += weight
        spellings[phrase.terms].append((phrase, weight))
    known = [terms for terms in support if all(term in profile.lexicon.column for term in terms)]
    used = list(dict.fromkeys(chain.from_iterable(known)))
    weight_of = dict(zip(used, profile.weights(profile.columns(used)).tolist(), strict=True))
    known.sort(
        key=lambda terms: -support[terms] * sum(map(weight_of.__getitem__, terms)) / len(terms)
    )
    del known[CANDIDATES:]

    used = list(dict.fromkeys(chain.from_iterable(known)))
    place, columns = {term: number for number, term in enumerate(used)}, profile.columns(used)
    prominence = profile.rows[sample][:, columns].toarray().T
    distinctness = profile.distinctness(columns)
    found = []
    for terms in known:
        places = [place[term] for term in terms]
        stress = prominence[places]
        truth = (stress.min(axis=0) + stress.prod(axis=0) ** (1 / len(terms))) / 2
        distinct = 1 - (1 - distinctness[places]).prod()
        appeal = support[terms] ** SUPPORT * distinct**DISTINCT * min(len(terms), 3) ** LONGER
        found.append(Candidate(spelling(spellings[terms]), frozenset(terms), truth, appeal))
    usual = max((candidate.appeal for candidate in found), default=1)
    for name, urls in sections.items():
        truth = np.array([page.url in urls for page in pages], float)
        found.append(Candidate(name, frozenset(name.lower().split()), truth, usual * 0.7))
    return sorted(found, key=lambda candidate: -candidate.worth(np.ones(len(pages))))


def spelling(uses: Sequence[tuple[Phrase, float]]) -> str:
    """The form that titles use most. Words from within a sentence get a capital."""
    forms: dict[str, float] = defaultdict(float)
    for phrase, weight in uses:
        forms[phrase.text] += weight**2
    return max(forms, key=forms.__getitem__)


def names(options: Sequence[Candidate], language: str) -> Iterator[str]:
    """Names for a topic, the best first."""
    for number, first in enumerate(options):
        yield joined(covering(first, options[number:]), language)
    for number in count(2):
        yield f"{options[0].text[:50] if options else 'Pages'} ({number})"


def covering(first: Candidate, options: Sequence[Candidate]) -> list[str]:
    """Where one phrase is true of only part of a topic, others are added for the rest."""
    parts, terms = [first.text], first.terms
    wanted = 1 - np.minimum(first.truth / STRESSED, 1) ** 2
    least = GAIN * first.worth(np.ones(len(wanted)))
    while len(parts) < MAX_PARTS and wanted.mean() > 1 - ENOUGH:
        fitting = (
            option
            for option in options
            if terms.isdisjoint(option.terms)
            and fits_name(", ".join([*parts, f"and {option.text}"]))
        )
        best = max(fitting, key=lambda option: option.worth(wanted), default=None)
        if not best or best.worth(wanted) < least:
            break
        parts.append(best.text)
        terms |= best.terms
        wanted = wanted * (1 - np.minimum(best.truth / STRESSED, 1) ** 2)
    return parts


def joined(parts: Sequence[str], language: str) -> str:
    last = AND.get(language, ", ")
    if last == "、":
        return last.join(parts)
    if len(parts) == 1 or any(last in part for part in parts):
        return ", ".join(parts)
    return ", ".join(parts[:-1]) + last + parts[-1]


def keywords(options: Sequence[Candidate]) -> tuple[str, ...]:
    """The best short phrases, no two with a word in common."""
    chosen: list[str] = []
    seen: Counter[str] = Counter()
    for option in options:
        if len(option.terms) <= 3 and seen.keys().isdisjoint(option.terms):
            chosen.append(option.text)
            seen.update(option.terms)
    return tuple(chosen[:KEYWORDS])

"""The phrases that could name a topic, and the one scorer that weighs them and their pairs."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hiersum.describe.lexicon import Lexicon, Phrase, Wording
from hiersum.describe.sampling import sample
from hiersum.vectors import Floats, Indices, unit

TOPIC_SAMPLE, OTHERS_SAMPLE = 100, 100
"""Pages that stand for a topic, and for its siblings. Fewer, and chance decides what is typical."""
CANDIDATES, PAIRED = 40, 12
"""So many of a topic's phrases are scored, and so many of the best in pairs. More seldom win."""
AKIN = 0.6
"""The cosine of two phrases that are not joined, as "kids" and "children". Lower, and no two
subjects of one field are."""
RARER = 300
"""So many further phrases are searched for the few that are nearest in meaning."""
IN_TITLE = 0.8
"""The prominence of a phrase that stands once in a page's title."""
NEARLY_ALL = 0.8
"""A phrase in this share of the titles or tags needs no second part. Lower, and a half is lost."""


class Sample:
    """Some pages, and how prominent each phrase is on each of them."""

    def __init__(self, lexicon: Lexicon, urls: Sequence[str], most: int) -> None:
        self.lexicon, self.urls = lexicon, [urls[at] for at in sample(len(urls), most)]
        self.pages = list(map(lexicon.page, self.urls))
        self.numbers = np.concatenate([np.zeros(0, int), *(p.numbers for p in self.pages)])
        self.values = np.concatenate([[], *(page.prominence for page in self.pages)])
        self.columns = np.repeat(np.arange(len(self.pages)), [len(p.numbers) for p in self.pages])

    def prominence(self, numbers: Indices) -> Floats:
        """A row for each of these phrases, given in rising order, and a column for each page."""
        found = np.zeros((len(numbers), max(len(self.pages), 1)), np.float32)
        rows = numbers.searchsorted(self.numbers)
        known = np.append(numbers, -1)[rows] == self.numbers
        found[rows[known], self.columns[known]] = self.values[known]
        return found

    def use(self, numbers: Indices) -> Floats:
        """The mean prominence of each of these phrases."""
        rows = numbers.searchsorted(self.numbers)
        known = np.append(numbers, -1)[rows] == self.numbers
        return np.bincount(rows[known], self.values[known], len(numbers)) / max(len(self.pages), 1)

    @cached_property
    def vectors(self) -> Floats:
        return self.lexicon.vectors([page.gist for page in self.pages] or [""])


class Candidate(NamedTuple):
    score: float
    """About the log odds that it is a better name than none."""
    parts: tuple[Phrase, ...]


class Candidates:
    """Those of one topic, whose pages are set against the `others` of its parent."""

    def __init__(self, own: Sample, others: Sample, by_meaning: bool) -> None:
        self.own, self.others, self.by_meaning = own, others, by_meaning
        numbers, pages = np.unique(own.numbers, return_counts=True)
        here, elsewhere = own.use(numbers), others.use(numbers)
        promise = here**2 / (here + elsewhere) * np.sqrt(pages - 0.9)
        likeliest = numbers[np.argsort(-promise.round(9), kind="stable")]
        best, rarer = likeliest[:CANDIDATES], likeliest[CANDIDATES : (pages > 1).sum()][:RARER]
        broad = np.intersect1d(numbers[pages > 1], own.lexicon.subject_numbers)
        rarer = np.setdiff1d(np.append(rarer, broad), best)
        if by_meaning and len(rarer):  # Few pages about cakes and pies say "desserts".
            aim = own.vectors.mean(axis=0) - others.vectors.mean(axis=0) / 2
            near = own.lexicon.vectors(own.lexicon.spellings(rarer)) @ aim
            best = np.append(best, rarer[np.argsort(-near.round(4), kind="stable")[:PAIRED]])
        best = np.sort(best)
        found = {n: phrase for n in best.tolist() if (phrase := own.lexicon.phrase(n))}
        self.phrases, numbers = list(found.values()), np.array(list(found), int)
        self.inside, self.outside = own.prominence(numbers), others.prominence(numbers)
        self.is_in_title = self.inside >= IN_TITLE
        if by_meaning and found:
            self.vectors = own.lexicon.vectors([phrase.text for phrase in self.phrases])

    @cached_property
    def leads(self) -> Floats:
        """How much nearer each phrase is to each page than to the siblings', from -1 to 1."""
        near, far = self.vectors @ self.own.vectors.T, self.vectors @ self.others.vectors.T
        lead = (near - far.mean(1, keepdims=True)) / (far.std(1, keepdims=True) + 0.03)
        return np.asarray(np.tanh(lead / 2))

    def phrase_features(self) -> dict[str, Floats]:
        size = self.inside.shape[1]
        here, elsewhere = self.inside.mean(axis=1), self.outside.mean(axis=1)
        in_titles, chance = self.is_in_title.mean(axis=1), 0.5 / (1 + size) + 0.01
        terms = [phrase.terms for phrase in self.phrases]
        in_longer = (np.array([[one < other for other in terms] for one in terms]) * here).max(1)
        wording = np.array([phrase.wording for phrase in self.phrases]).T
        found = dict(zip(Wording._fields, wording, strict=True))
        found |= {
            "any": np.ones(len(here)),
            "coverage": np.log(here),
            "contrast": np.log(here / (here + elsewhere + chance)),
            "all_titles": (in_titles >= NEARLY_ALL) * np.exp(found["complete"]),
            "some_titles": np.sqrt((in_titles - 0.7 / size).clip(min=0)),
            # As "learning" is of "machine learning".
            "piece": (in_longer / here).clip(max=1) ** 2,
            "lone": 1.0 * (np.count_nonzero(self.inside, axis=1) == 1),
        }
        if self.by_meaning:
            vectors, own = self.vectors, self.own.vectors
            centre, rest = unit(own.sum(axis=0)), unit(self.others.vectors.sum(axis=0))
            found |= {
                "nearness": vectors @ centre,
                "guidance": self.leads.mean(axis=1),
                # A word that means little is as near to one page as to the next.
                "substance": (vectors @ own.T).std(axis=1),
                "centrality": vectors @ np.average(vectors, 0, here**2 / (here + elsewhere)),
                "subject": (vectors @ self.own.lexicon.subjects.T).max(axis=1),
                "broad_aptness": found["broad"] * (vectors @ (centre - rest) - 0.1),
            }
        return found

    def pairs(self, scores: Floats) -> list[tuple[int, int]]:
        """Of the best phrases, those that say different things: the more used one first."""
        best = np.argsort(-scores, kind="stable")[:PAIRED].tolist()
        best = [at for at in best if self.is_in_title[at].mean() < NEARLY_ALL]
        best.sort(key=lambda at: -round(self.inside[at].sum(), 4))
        terms = [phrase.terms for phrase in self.phrases]
        return [
            (a, b)
            for a, b in combinations(best, 2)
            if terms[a].isdisjoint(terms[b])
            and terms[a] | terms[b] not in terms  # Not "Data and Act", of "Data Act".
            and not (self.by_meaning and self.vectors[a] @ self.vectors[b] > AKIN)
        ]

    def names(self, weights: Mapping[str, float]) -> tuple[Indices, Indices, dict[str, Floats]]:
        """The two parts and the features of each name. A single phrase is both parts of its own."""
        own = self.phrase_features()
        singles = [(at, at) for at in range(len(self.phrases))]
        first, second = np.array(singles + self.pairs(_scores(own, weights))).T

        def gain(values: Floats) -> Floats:
            """On the pages, over the better part alone."""
            alone = values.mean(axis=1)
            together = np.maximum(values[first], values[second]).mean(axis=1)
            gained: Floats = together - np.maximum(alone[first], alone[second])
            return gained

        found: dict[str, Floats] = {key: (own[key][first] + own[key][second]) / 2 for key in own}
        found["pair"] = 1.0 * (first != second)
        found["added_coverage"] = gain(self.inside)
        found["added_titles"] = gain(1.0 * self.is_in_title)
        if self.by_meaning:
            one, other = self.vectors[first], self.vectors[second]
            aim = self.own.vectors.mean(axis=0) - self.others.vectors.mean(axis=0)
            found["aptness"] = unit(one + other) @ aim
            found["added_guidance"] = gain(self.leads)
            found["alike"] = found["pair"] * (one * other).sum(axis=1)
        return first, second, found

    def ranked(self) -> list[Candidate]:
        if not self.phrases:
            return []
        weights = _weights()["meaning" if self.by_meaning else "counts"]
        first, second, features = self.names(weights)
        scores = _scores(features, weights).tolist()
        found = (
            Candidate(score, (self.phrases[a],) if a == b else (self.phrases[a], self.phrases[b]))
            for score, a, b in zip(scores, first.tolist(), second.tolist(), strict=True)
        )
        return sorted(found, key=lambda each: (-each.score, [part.text for part in each.parts]))


def _scores(features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    found: Floats = np.dot([weights.get(name, 0) for name in features], [*features.values()])
    return found.round(4)


@cache
def _weights() -> dict[str, dict[str, float]]:
    """Written by benchmarks/fit_names.py."""
    return tomllib.loads(Path(__file__).with_name("weights.toml").read_text("utf-8"))

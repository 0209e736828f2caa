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
CANDIDATES, PAIRED = 40, 10
"""So many of a topic's phrases are scored, and so many of the best in pairs. More seldom win."""
SET = {"meaning": {"pair": 1.8, "any": -10.0}, "counts": {"pair": 2.2}}
"""Weights in place of fitted ones. The fit counts one pair as right where an editor would take any
of several, and its nameless pages are drawn at random, while any cluster has some meaning."""
WEAKER, UNEVEN = 0.6, 0.9
"""A pair's loss for each point that a part is behind the best phrase, and behind the other part in
its wording. Lower, and any word that covers some more pages is tacked on."""
OF_WORDING = (*Wording._fields, "piece", "subject")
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
    """The log odds that it is a better name than none."""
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
        self.wording = np.array([p.wording for p in self.phrases]).reshape(-1, len(Wording._fields))
        if by_meaning and found:
            self.vectors = own.lexicon.vectors([phrase.text for phrase in self.phrases])

    @cached_property
    def in_longer(self) -> Floats:
        """How far each is only a piece of a longer one, as "learning" of "machine learning"."""
        terms, use = [phrase.terms for phrase in self.phrases], self.inside.sum(axis=1)
        is_within = np.array([[one < other for other in terms] for one in terms])
        shares: Floats = ((is_within * use).max(axis=1) / use).clip(max=1)
        return shares

    def features(self, first: Indices, second: Indices) -> dict[str, Floats]:
        """Of the names that have these two parts. A single phrase is both parts of its name."""

        def either(values: Floats) -> Floats:
            return np.maximum(values[first], values[second])

        def both(values: Floats) -> Floats:
            return (values[first] + values[second]) / 2

        inside, alone = either(self.inside), self.inside.mean(axis=1)
        here, elsewhere = inside.mean(axis=1), either(self.outside).mean(axis=1)
        chance, is_pair = 0.5 / (1 + self.inside.shape[1]) + 0.01, first != second
        in_titles = (self.inside >= IN_TITLE).mean(axis=1)
        found = dict(zip(Wording._fields, both(self.wording).T, strict=True)) | {
            "any": np.ones(len(first)),
            "pair": 1.0 * is_pair,
            "coverage": np.log(here),
            "titles": (inside >= IN_TITLE).mean(axis=1) * both(in_titles),
            "some_titles": both(np.sqrt((in_titles - 0.7 / self.inside.shape[1]).clip(min=0))),
            "piece": both(self.in_longer) ** 2,
            "lone": either(1.0 * (np.count_nonzero(self.inside, axis=1) == 1)),
            "contrast": np.log(here / (here + elsewhere + chance)),
            "each_contrast": both(np.log(alone / (alone + self.outside.mean(axis=1) + chance))),
            "overlap": is_pair
            * (1 - (here - either(alone)) / np.minimum(alone[first], alone[second])),
        }
        if self.by_meaning:
            vectors, own, others = self.vectors, self.own.vectors, self.others.vectors
            names, centre, rest = unit(both(vectors)), unit(own.sum(0)), unit(others.sum(0))
            near, far = vectors @ own.T, vectors @ others.T
            lead = (near - far.mean(1, keepdims=True)) / (far.std(1, keepdims=True) + 0.03)
            aptness = vectors @ (centre - 0.75 * rest)
            is_broad = self.wording[:, Wording._fields.index("broad")]
            found |= {
                "nearness": names @ centre,
                "sibling_nearness": names @ rest,
                "each_aptness": -either(-aptness),
                "broad_aptness": both(is_broad * (aptness - 0.17)),
                "guidance": np.tanh(either(lead) / 2).mean(axis=1),
                "alike": is_pair * ((vectors[first] * vectors[second]).sum(axis=1) - 0.15),
                "subject": both((vectors @ self.own.lexicon.subjects.T).max(axis=1)),
            }
        return found

    def names(self, weights: Mapping[str, float]) -> tuple[Indices, Indices]:
        """The parts of each single phrase, and of the pairs of the best that share no word."""
        singles = np.arange(len(self.phrases))
        scores = _scores(self.features(singles, singles), weights)
        best = np.argsort(-scores, kind="stable")[:PAIRED].tolist()
        best = [at for at in best if (self.inside[at] >= IN_TITLE).mean() < NEARLY_ALL]
        best.sort(key=lambda at: -round(self.inside[at].sum(), 4))
        terms = [phrase.terms for phrase in self.phrases]
        pairs = [(a, b) for a, b in combinations(best, 2) if terms[a].isdisjoint(terms[b])]
        first, second = np.array([*zip(singles, singles, strict=True), *pairs]).T
        return first, second

    def ranked(self) -> list[Candidate]:
        if not self.phrases:
            return []
        weights = _weights()[way := "meaning" if self.by_meaning else "counts"]
        first, second = self.names(weights)
        features = self.features(first, second)
        scores = _scores(features, weights | SET[way])
        wording = _scores({name: features[name] for name in OF_WORDING if name in weights}, weights)
        behind = scores[first == second].max() - np.minimum(scores[first], scores[second])
        loss = WEAKER * behind + UNEVEN * abs(wording[first] - wording[second])
        scores = (scores - (first != second) * loss).round(4).tolist()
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

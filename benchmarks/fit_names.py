"""Fit the weights of the scorer of names, on sites whose authors have named their topics.

    python benchmarks/fit_names.py FOLDER ... > hiersum/describe/weights.toml

Each FOLDER holds a site's pages. The names of its sections, categories and tags are hidden, with
the pages that head them, and the scorer learns to choose the candidate that is most like each name.
Two topics put together teach it when to join two phrases, and pages drawn at random when to give
no name at all. The model is a conditional logit (McFadden, 1974).
"""

import random
import sys
import tomllib
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from hiersum.describe.candidates import OTHERS_SAMPLE, TOPIC_SAMPLE, Candidates, Sample
from hiersum.describe.lexicon import Lexicon
from hiersum.language.terms import terms
from hiersum.meaning import embedder
from hiersum.model.content import Content, main_language
from hiersum.model.crawl import Body
from hiersum.model.group import Group
from hiersum.model.work import SERIAL
from hiersum.options import Settings
from hiersum.pipeline.reading import read_documents
from hiersum.topics.arrange import Past, arrange
from hiersum.topics.categories import categories_of

MIN_PAGES, MAX_TOPICS = 4, 80
"""Of a topic that is learnt from, and of one site's topics, so that a manual does not decide."""
MIN_LIKENESS = 0.6
"""A candidate must have this much of the authors' name. If none has, the topic teaches nothing."""
PRIOR_FILE = Path(__file__).with_name("name_priors.toml")
SHRINKAGE = 2
"""Weights are drawn firmly to their priors: a candidate counts as right if it has the stems of the
authors' name, so the examples say little of how it should read."""


class Example(NamedTuple):
    candidates: Candidates
    names: list[set[str]]
    """The terms of the authors' name: of two for a mixture, and of none for a random draw."""
    weight: float


def examples(
    pages: Mapping[str, Content], root: Group, categories: Mapping[str, Set[str]]
) -> list[Example]:
    chance, language = random.Random(0), main_language(pages.values())
    lexicon = Lexicon(lambda url: [pages[url].highlights.mentions], language, embedder())
    shown = set(root.urls).difference(*(group.anchors for group in root.walk()))
    Sample(lexicon, sorted(shown), len(shown))

    def candidates(own: Set[str], around: Set[str]) -> Candidates:
        inside = Sample(lexicon, sorted(own), TOPIC_SAMPLE)
        outside = Sample(lexicon, sorted(around - own), OTHERS_SAMPLE)
        return Candidates(inside, outside, embedder().knows(language))

    families = [({c.heading: {*c.urls} for c in g.children}, {*g.urls}) for g in root.walk()]
    topics = [
        ({*terms(name, language)}, shown & members, shown & around)
        for family, around in [*families, (categories, shown)]
        for name, members in family.items()
        if MIN_PAGES <= len(shown & members) <= len(shown & around) / 2 and terms(name, language)
    ]
    topics = sorted(topics, key=lambda topic: -len(topic[1]))[:MAX_TOPICS]
    found, total = [], sum(len(own) for _, own, _ in topics)
    for number, (name, own, around) in enumerate(topics):
        weight = len(own) / total  # Each site counts the same, and its large topics most.
        found.append(Example(candidates(own, around), [name], weight))
        partners = [t for t in topics if t[2] == around and not (t[1] & own or t[0] & name)]
        partners = [t for t in partners if len(own) / 2 <= len(t[1]) <= len(own)]
        if partners:
            other, more, _ = chance.choice(partners)
            found.append(Example(candidates(own | more, around), [name, other], weight))
        if not number % 3:
            drawn = set(chance.sample(sorted(around), len(own)))
            found.append(Example(candidates(drawn, around), [], weight))
    return [example for example in found if example.candidates.phrases]


def _likeness(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def _choices(
    example: Example, weights: Mapping[str, float]
) -> Iterator[tuple[dict[str, np.ndarray], np.ndarray]]:
    """The features of its names, and which are right. The last choice is to give no name."""
    found, names = example.candidates, example.names
    first, second, features = found.names(weights)
    terms_of = [phrase.terms for phrase in found.phrases]
    pairs = [(terms_of[a], terms_of[b]) for a, b in zip(first, second, strict=True)]
    if len(names) == 2:
        fits = [[min(map(_likeness, p, order)) for order in (names, names[::-1])] for p in pairs]
        likeness = np.max(fits, axis=1)
    else:
        likeness = np.array([_likeness(a | b, names[0]) if names else 0 for a, b in pairs])
    if not names or likeness.max() >= MIN_LIKENESS:
        is_right = likeness >= max(likeness.max(), MIN_LIKENESS)
        yield features, np.append(is_right, not names)


def fitted(all_examples: Sequence[Example], way: str) -> dict[str, float]:
    """In rounds, since the weights decide which phrases are tried in pairs."""
    weights = priors = tomllib.loads(PRIOR_FILE.read_text("utf-8"))[way]
    for example in all_examples:
        example.candidates.by_meaning = way == "meaning"
    for _ in range(2):
        rows = [(*c, e.weight) for e in all_examples for c in _choices(e, weights)]
        tables = [np.pad(np.array([*f.values()]).T, ((0, 1), (0, 0))) for f, _, _ in rows]
        shares = np.array([weight for _, _, weight in rows])
        prior = np.array([priors.get(name, 0) for name in rows[0][0]])
        values = _most_likely(tables, [right for _, right, _ in rows], shares / shares.sum(), prior)
        weights = dict(zip(rows[0][0], values.round(2).tolist(), strict=True))
    return dict(weights)


def _most_likely(
    tables: list[np.ndarray], right: list[np.ndarray], shares: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    longest = max(map(len, tables))
    features = np.array([np.pad(table, ((0, longest - len(table)), (0, 0))) for table in tables])
    exists = np.array([np.arange(longest) < len(table) for table in tables])
    is_right = np.array([np.pad(each, (0, longest - len(each))) for each in right])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        every, good = (np.where(mask, features @ weights, -np.inf) for mask in (exists, is_right))
        total, total_good = (logsumexp(each, axis=1, keepdims=True) for each in (every, good))
        errors = (np.exp(every - total) - np.exp(good - total_good)) * shares[:, None]
        pull = (weights - prior) * SHRINKAGE
        value = shares @ (total - total_good)[:, 0] + pull @ (weights - prior) / 2
        return value, np.tensordot(errors, features, 2) + pull

    return minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x


def weights_file(all_examples: Sequence[Example]) -> str:
    known = [example for example in all_examples if example.candidates.by_meaning]
    lines = ["# The weights of the features in candidates.py, fitted by benchmarks/fit_names.py."]
    for way, own in (("meaning", known), ("counts", all_examples)):
        lines += ["", f"[{way}]", *(f"{key} = {value}" for key, value in fitted(own, way).items())]
    return "\n".join(lines)


def _examples_in(folder: Path) -> list[Example]:
    files = {f"https://example.org/{f.relative_to(folder)}": f for f in folder.rglob("*.html")}
    site = read_documents(Body(u, u, f.read_bytes(), "text/html") for u, f in files.items())
    root = arrange(site.pages, site.graph, Settings(), Past(), SERIAL).root
    categories = categories_of(site.graph, site.pages, set(root.urls))
    return examples(site.by_url, root, {category.name: category.pages for category in categories})


if __name__ == "__main__":
    print(weights_file([each for folder in sys.argv[1:] for each in _examples_in(Path(folder))]))

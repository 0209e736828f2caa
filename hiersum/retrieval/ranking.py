"""Scoring pages by their words: BM25F (Robertson, Zaragoza and Taylor, 2004).

As in the sequential dependence model (Metzler and Croft, 2005), it is summed over the query's
words, its pairs in a row and its pairs near each other; and then over the query as a whole.
The report's ranking.js does the same, step for step.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from hiersum.retrieval import weights
from hiersum.retrieval.fields import Field
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.index import Index, Matches, in_a_row, merged
from hiersum.retrieval.query import Query, Run
from hiersum.retrieval.segment import LENGTH_SHIFT, MINOR_KINDS, OPENS_LINE

FIELD_WEIGHTS = np.array([weights.FIELD_WEIGHTS[field] for field in Field])
GROWS_WITH_PAGE = np.isin(list(Field), weights.GROWS_WITH_PAGE)
NAMES_PAGE = np.isin(list(Field), weights.NAMES_PAGE)
MAX_STOP_WORD_USES = 200_000
"""A commoner stop word tells nothing, and would take most of a large site's query."""


class Lookup:
    """Where the words of a query stand."""

    def __init__(self, index: Index, query: Query) -> None:
        self.index, self.query = index, query
        spellings = [*query.words, *map("".join, query.compounds)]
        self.forms = {word: Forms(word, index.languages) for word in spellings}
        self.found = index.look_up(list(self.forms.values()))
        for pair in query.compounds:  # "email" counts as an "e" and a "mail".
            whole = self.found["".join(pair)]
            for step, word in enumerate(pair):
                part = whole._replace(positions=whole.positions + step)
                is_new = ~np.isin(part.positions, self.found[word].positions)
                self.found[word] = merged([self.found[word], part.at(is_new)])
        self.needs = list(map(self.run, query.needs))
        self.holders = list(map(self._holders, self.needs))
        self.rarities = np.array([index.idf(index.holders(need)) for need in self.needs])

    def run(self, words: Run) -> Matches:
        return in_a_row([self.found[word] for word in words])

    def _holders(self, matches: Matches) -> np.ndarray:
        """A listing repeats other pages, so it has only what is in its name, or nowhere else."""
        having = self.index.holders(matches)
        others = having & (self.index.pages["minor"] != MINOR_KINDS["listing"])
        named = self.index.holders(matches.at(NAMES_PAGE[matches.fields]))
        return others | named if others.any() else having

    def narrowed(self, wanted: np.ndarray) -> np.ndarray:
        """Where no page has a literal word for word, its words are still worth looking for."""
        for literal in self.query.literals:
            if (having := wanted & self._holders(self.run(literal))).any():
                wanted = having
        return wanted

    def scores(self) -> np.ndarray:
        """For each page: about 1 if it is all about the query, and 0 if it has none of it."""
        total = sum(weight * self._bm25f(found, size) for weight, found, size in self._clauses())
        known = self.rarities * np.any(self.holders, axis=1)
        coverage = (known[:, None] * self.holders).sum(axis=0) / (known.sum() or 1)
        factors = np.where(self.index.pages["minor"], weights.MINOR_PAGE, 1)
        return np.asarray(total * coverage * factors / self.rarities.sum())

    def _clauses(self) -> Iterator[tuple[float, Matches, int]]:
        """Each thing to look for: its weight, where it stands, and how many words it has."""
        words, places, found = self.query.words, self.query.keywords, self.found
        keywords = {words[place] for place in places}
        for word in dict.fromkeys(words):
            if word in keywords or len(found[word].positions) <= MAX_STOP_WORD_USES:
                yield 1 if word in keywords else weights.STOP_WORD, found[word], 1
        for first, second in pairwise(places):
            yield weights.PAIR, self.run(words[first : second + 1]), second + 1 - first
            near = self.index.near(found[words[first]], found[words[second]], weights.NEAR)
            yield weights.PAIR, near, 2
        for phrase in self.query.phrases:
            yield 1, self.run(phrase), len(phrase)

    def _bm25f(self, matches: Matches, size: int) -> np.ndarray:
        """Each page's score for a run of `size` words."""
        index, fields, lengths = self.index, matches.fields, matches.marks >> LENGTH_SHIFT
        pages = index.pages_at(matches.positions)
        opens = (fields == Field.TEXT) & (matches.marks & OPENS_LINE > 0)
        filled = np.where(lengths < weights.LONG_LINE, np.minimum(size / lengths, 1), 0)
        dilution = 1 + weights.LENGTH_PENALTY * (index.relative_lengths[pages] - 1)
        counts = (
            FIELD_WEIGHTS[fields]
            * np.where(matches.is_exact, 1, weights.OTHER_FORM)
            * np.where(opens, weights.OPENING, 1)
            * (1 + weights.FILLING * filled)
            / np.where(GROWS_WITH_PAGE[fields], dilution, 1)
        )
        frequencies = np.bincount(pages, counts, len(index.pages)) * index.is_live
        saturated = frequencies / (frequencies + weights.SATURATION)
        return np.asarray(index.idf(frequencies > 0) * saturated)

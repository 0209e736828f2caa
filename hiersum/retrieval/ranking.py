"""Ranking pages by BM25F (Robertson, Zaragoza and Taylor, 2004).

As in the sequential dependence model (Metzler and Croft, 2005), it is summed over the query's
words, its pairs in a row and its pairs near each other; and then over the query as a whole.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from hiersum.retrieval.fields import Field
from hiersum.retrieval.index import Index, Matches, in_a_row
from hiersum.retrieval.query import Query, Run
from hiersum.retrieval.segment import FIELD_BITS, LENGTH_SHIFT, LONG_LINE, OPENS_LINE

FIELD_WEIGHTS = {
    Field.TITLE: 6,
    Field.HEADING: 3,
    Field.ANCHOR: 2,
    Field.ADDRESS: 4,
    Field.TEXT: 1,
    Field.CODE: 0.4,
    Field.MENU: 0.15,
    Field.ABOUT: 1,
}
"""What one occurrence counts for. With the first four lower, a page that keeps mentioning a subject
beats the page on it; with code and menus higher, examples and tables of contents do."""
WEIGHTS = np.array([FIELD_WEIGHTS[field] for field in Field])
GROWS_WITH_PAGE = np.isin(list(Field), [Field.TEXT, Field.CODE, Field.MENU])

SATURATION = 2.5
"""BM25's k1. Lower, and a passing mention is nearly as good as a title; higher, and repeats win."""
LENGTH_PENALTY = 0.4
"""BM25's b. Higher, and a stub beats the reference chapter; lower, and the longest page wins."""
OTHER_FORM = 0.4
"""What "vacuuming" counts for "vacuum". Higher, and names blur; lower, and a plural misses."""
OPENING = 3
"""The factor for opening a paragraph or a cell, as a term does where it is defined. Lower, and its
uses outweigh its definition; higher, and any sentence that begins with it does."""
FILLING = 4
"""What filling a short line adds. Lower, and "Bread" ties with "Bread and butter pudding"; higher,
and one table cell outweighs a chapter."""
STOP_WORD = 0.15
"""Higher, and the "how" of a question decides; at 0, a word that a stop list wrongs is lost."""
PAIR = 0.3
"""The weight of two words together. Higher, and a chance pair in a question outweighs its subject;
lower, and it is all one whether the words meet."""
WINDOW = 6
"""Words are near within this many. Wider, and it spans sentences; narrower, and it is a phrase."""
MINOR_PAGE = 0.7
"""The factor for listings and forms. Higher, and tag pages bury the posts that have the word in
their titles; lower, and a category is not found by its name."""


def rank(
    index: Index,
    query: Query,
    found: Mapping[str, Matches],
    limit: int,
    among: Collection[int] | None = None,
) -> dict[int, float]:
    """The scores of the best pages by key, best first. `found` has each word's matches."""

    def holds(run: Run) -> np.ndarray:
        places = index.pages_at(in_a_row([found[word] for word in run]).positions)
        return np.bincount(places, minlength=len(keys)) > 0

    keys = index.pages["key"]
    wanted = index.is_live if among is None else np.isin(keys, list(among))
    needs = [holds(run) for run in dict.fromkeys(query.needs)]
    wanted = wanted & np.any(needs, axis=0)
    for literal in query.literals:
        # Where no page has it word for word, its words are still worth looking for.
        if (having := wanted & holds(literal)).any():
            wanted = having
    if not len(pages := np.flatnonzero(wanted)):
        return {}

    scores = np.zeros(len(pages))
    for weight, matches, size in _clauses(index, query, found):
        scores += weight * _bm25f(index, matches, size)[pages]
    scores *= _coverage(index, needs)[pages]
    scores *= np.where(index.pages["is_minor"][pages], MINOR_PAGE, 1)
    best = np.lexsort((keys[pages], -scores))[:limit]
    return dict(zip(keys[pages][best].tolist(), scores[best].tolist(), strict=True))


def _clauses(
    index: Index, query: Query, found: Mapping[str, Matches]
) -> Iterator[tuple[float, Matches, int]]:
    """Each thing to look for: its weight, where it stands, and how many words it has."""

    def run(words: Run) -> tuple[Matches, int]:
        return in_a_row([found[word] for word in words]), len(words)

    words, keywords = query.words, {query.words[place] for place in query.keywords}
    for word in dict.fromkeys(words):
        yield 1 if word in keywords else STOP_WORD, *run((word,))
    for first, second in pairwise(query.keywords):
        yield PAIR, *run(words[first : second + 1])
        yield PAIR, index.near(found[words[first]], found[words[second]], WINDOW), 2
    for phrase in query.phrases:
        yield 1, *run(phrase)


def _bm25f(index: Index, matches: Matches, size: int) -> np.ndarray:
    """Each page's score for a run of `size` words."""
    pages = index.pages_at(matches.positions)
    fields, line_lengths = matches.marks & FIELD_BITS, matches.marks >> LENGTH_SHIFT
    opens = (fields == Field.TEXT) & (matches.marks & OPENS_LINE > 0)
    filled = np.where(line_lengths < LONG_LINE, np.minimum(size / line_lengths, 1), 0)
    dilution = 1 + LENGTH_PENALTY * (index.relative_lengths[pages] - 1)
    counts = (
        WEIGHTS[fields]
        * np.where(matches.is_exact, 1, OTHER_FORM)
        * np.where(opens, OPENING, 1)
        * (1 + FILLING * filled)
        / np.where(GROWS_WITH_PAGE[fields], dilution, 1)
    )
    frequencies = np.bincount(pages, counts, len(index.pages))
    return _idf(index, frequencies > 0) * frequencies / (frequencies + SATURATION)


def _coverage(index: Index, parts: Sequence[np.ndarray]) -> np.ndarray:
    """The share of the query that each page holds, given the pages that hold each part of it."""
    rarities = [_idf(index, holders) * (holders & index.is_live).any() for holders in parts]
    return np.divide(sum(map(np.multiply, rarities, parts)), sum(rarities))


def _idf(index: Index, holders: np.ndarray) -> float:
    """Pages that have left a segment do not count, so an update ranks as a new index would."""
    having, pages = np.count_nonzero(holders & index.is_live), np.count_nonzero(index.is_live)
    return float(np.log1p((pages - having + 0.5) / (having + 0.5)))

"""A word that neither the site nor its language has is taken for the nearest that the site has."""

import re
from collections.abc import Callable, Container, Iterable
from functools import cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract
from spellchecker import SpellChecker

from hiersum.retrieval import weights
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.index import Matches
from hiersum.retrieval.ranking import Lookup
from hiersum.retrieval.words import fold

SOFT_LETTERS = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")
"""Vowels and doubled letters, which are what people most often get wrong."""
MAX_SUSPECTS = 4
"""More unknown words are no slips, and each would have the whole vocabulary searched."""


def corrected(text: str, lookup: Lookup, vocabularies: Callable[[], Iterable[list[str]]]) -> str:
    """The query with each such word replaced. What is meant word for word is left alone."""
    query, index = lookup.query, lookup.index
    literal = {word for run in query.literals for word in run}
    unknown = [
        word
        for (word, *more), holders in zip(query.needs, lookup.holders, strict=True)
        if not (more or holders.any() or word in literal)
        and word.isalpha()
        and len(word) >= weights.ONE_SLIP
    ][:MAX_SUSPECTS]
    near: dict[str, set[str]] = {word: set() for word in unknown}
    for vocabulary in vocabularies() if unknown else ():
        for word, found in near.items():
            close = extract(word, vocabulary, scorer=OSA.distance, score_cutoff=2, limit=None)
            found.update(other for other, slips, _ in close if _may_mean(word, other, slips))

    fixes = {}
    for word, others in near.items():
        matches = index.look_up([Forms(other, ()) for other in others])
        odds = {other: _odds(word, other, matches[other], lookup) for other in sorted(others)}
        if any(odds.values()) and not _is_word(text, word, index.languages[0]):
            fixes[word] = max(odds, key=odds.__getitem__)
    return re.sub(r"[^\W_]+", lambda typed: fixes.get(fold(typed[0]), typed[0]), text)


def _consonants(word: str) -> str:
    return SOFT_LETTERS.sub("", word)


def _may_mean(word: str, other: str, slips: float) -> bool:
    is_soft = len(word) >= weights.TWO_SLIPS and _consonants(word) == _consonants(other)
    return other.isalpha() and (slips == 1 or is_soft or len(word) >= weights.ANY_TWO_SLIPS)


def _odds(word: str, other: str, matches: Matches, lookup: Lookup) -> float:
    """Higher for a smaller slip, a commoner word, and one that stands by the rest of the query."""
    index = lookup.index
    rest = [need for need, at in zip(lookup.needs, lookup.holders, strict=True) if at.any()]

    def pages_near(window: int) -> int:
        return sum(int(index.holders(index.near(matches, need, window)).sum()) for need in rest)

    hard = OSA.distance(_consonants(word), _consonants(other)) + (word[0] != other[0])
    is_doubtful = hard > (len(word) > weights.TWO_SLIPS) and sorted(word) != sorted(other)
    if is_doubtful and rest and not pages_near(weights.AROUND):
        return 0
    pages = int(index.holders(matches).sum())
    support = pages**0.25 + 10 * pages_near(weights.NEAR) / (pages + 1) ** 0.5
    return float(support / weights.SLIP_ODDS ** (OSA.distance(word, other) + hard))


def _is_word(text: str, word: str, language: str) -> bool:
    """Whether the language has it, as it was typed or without its accents."""
    typed = (each for each in re.findall(r"[^\W_]+", text.lower()) if fold(each) == word)
    return any(each in _dictionary(language) for each in (word, *typed))


@cache
def _dictionary(language: str) -> Container[str]:
    if language not in SpellChecker.languages():
        return ()
    return SpellChecker(language).word_frequency.dictionary

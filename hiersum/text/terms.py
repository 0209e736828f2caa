"""From text to words, and from words to the terms that vectors count."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from icu4py.breakers import WordBreaker

from hiersum.text.language import stemmer

# Thai, Lao, Burmese, Khmer, kana and ideographs: only a dictionary can split them into words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
# Combining accents and Indic vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0dff"
LETTER = rf"[^\W_{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+(?:(?:[{MARKS}]+|['’](?={LETTER})){LETTER}*)*|([{UNSPACED}]+)")
ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z0-9]+)*")
MAX_KNOWN = 300_000


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in WORD.finditer(text):
        start, end = match.span()
        if not match[1]:
            yield start, end
            continue
        for word in WordBreaker(match[1], "ja"):
            yield start, (start := start + len(word))


def words(text: str) -> list[str]:
    if text.isascii():
        return ASCII_WORD.findall(text)
    return [text[start:end] for start, end in word_spans(text)]


def terms(text: str, language: str) -> list[str]:
    """The stems of the words, in reading order, without stop words."""
    return list(chain.from_iterable(map(known_tokens(language).__getitem__, text.split())))


class KnownTokens(dict[str, tuple[str, ...]]):
    """The terms of each run of text between spaces. Most runs are met many times."""

    def __init__(self, language: str) -> None:
        self.term = stemmer(language)

    def __missing__(self, token: str) -> tuple[str, ...]:
        if len(self) > MAX_KNOWN:
            self.clear()
        found = self[token] = tuple(filter(None, map(self.term, words(token))))
        return found


known_tokens = cache(KnownTokens)

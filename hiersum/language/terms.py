"""From text to words, and from words to the terms that vectors count."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from icu4py.breakers import WordBreaker

from hiersum.language.figures import RAISED
from hiersum.language.languages import SAMPLE_CHARACTERS, UNSPACED_LANGUAGES, stemmer

# Thai, Lao, Burmese, Khmer, kana and ideographs: only a dictionary can split them into words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
# Combining accents and Indic vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0dff"
LETTER = rf"[^\W_{UNSPACED}{RAISED[:10]}]"
"""A raised figure is a note's mark or an exponent, and no part of a word but in "m²"."""
WORD = re.compile(
    rf"[kcm]?m[²³]|{LETTER}+(?:(?:[{MARKS}]+|['’](?={LETTER})){LETTER}*)*|([{UNSPACED}]+)"
)
ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z0-9]+)*")
UNSEEN = re.compile("[\xad\u200b\u2060\ufeff]")
"""Soft hyphens and their kin only say where a line may break."""
MAX_KNOWN = 300_000
"""Tokens whose terms are remembered. More cost memory, and fewer cost time in stemming."""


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


def count_words(text: str, language: str) -> int:
    """By its spaces or, in a script that has none, by the dictionary."""
    if language not in UNSPACED_LANGUAGES:
        return text.count(" ") + 1
    # Splitting costs as much as stemming does, so the start of a long text stands for the rest.
    start = text[:SAMPLE_CHARACTERS]
    return round(len(words(start)) * len(text) / max(len(start), 1))


def terms(text: str, language: str) -> list[str]:
    """The stems of the words, in reading order, without stop words."""
    return term_lines([text], language).split()


def term_lines(texts: Iterable[str], language: str) -> str:
    """A line for each text, with a space after each of its terms."""
    spaced = known_tokens(language).__getitem__
    return "\n".join(["".join(map(spaced, text.split())) for text in texts])


class KnownTokens(dict[str, str]):
    """The terms of each run of text between spaces. Most runs are met many times."""

    def __init__(self, language: str) -> None:
        self.term = stemmer(language)

    def __missing__(self, token: str) -> str:
        if len(self) > MAX_KNOWN:
            self.clear()
        parts = ASCII_WORD.findall(token) if token.isascii() else words(UNSEEN.sub("", token))
        stems = " ".join(filter(None, map(self.term, parts)))
        found = self[token] = stems and f"{stems} "
        return found


known_tokens = cache(KnownTokens)

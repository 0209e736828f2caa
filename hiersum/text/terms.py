"""From text to words, and from words to the terms that vectors count."""

import re
from collections.abc import Iterator

from icu4py.breakers import WordBreaker

from hiersum.text.language import stemmer

# Thai, Lao, Burmese, Khmer, kana and ideographs: only a dictionary can split them into words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
# Combining accents and Indic vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0dff"
LETTER = rf"[^\W_{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+(?:(?:[{MARKS}]+|['’](?={LETTER})){LETTER}*)*|([{UNSPACED}]+)")
ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z0-9]+)*")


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
    return list(filter(None, map(stemmer(language), words(text))))

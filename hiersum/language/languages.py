"""Which language a page is in, and that language's stems and stop words."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from unicodedata import normalize

import Stemmer
import stopwordsiso

from hiersum.language.cues import listed_as, own_cues
from hiersum.model.units import CJK

SAMPLE_CHARACTERS = 2000
"""Text by which a language is told. More costs time, and less lets one quotation decide."""
MIN_EVIDENCE, MIN_FUNCTION_WORDS = 50, 3
"""The characters, and foreign words, that can overrule lang="en". Fewer, and a name does."""
FOREIGN_LETTER = re.compile(r"[^\W\0-\u024f]")
_PLAIN_FIGURES = str.maketrans("₀₁₂₃₄₅₆₇₈₉²³", "012345678923")
"""People type "CO2" and "m2"."""
KANA = re.compile("[\u3041-\u30ff]")
UNSPACED_LANGUAGES = frozenset({"ja", "zh", "th", "lo", "km", "my"})

ONLY_ENGLISH = frozenset(
    "and can for from if not of or that the this which with you".split()  # noqa: SIM905
)
"""Other languages have none of these, or use one of them in less than a word in thirty."""


def language_of(text: str, declared: str = "") -> str:
    """A two-letter code: the one declared, unless the text belies a theme's default of English."""
    code = re.match(r"[a-z]{2}(?![a-z])", declared.strip().lower())
    if code and code[0] in UNSPACED_LANGUAGES:
        return code[0]
    # Site generators declare their default language on translated pages too.
    if (characters := len(CJK.findall(text))) > len(text) / 5:
        return "ja" if len(KANA.findall(text)) > characters / 10 else "zh"
    text = text[:SAMPLE_CHARACTERS]
    if code and (code[0] != "en" or not _is_plainly_foreign(text)):
        return code[0]
    if _is_plainly_english(text):
        return "en"
    import py3langid  # Loading its model takes a second.

    detected = str(py3langid.classify(text)[0])
    # Tables and code come out as rare languages, for which we have no word lists anyway.
    return detected if text.strip() and stopwordsiso.has_lang(detected) else "en"


def with_english(text: str, language: str) -> str:
    """As "cs+en" for a page that is only partly translated."""
    is_mixed = len(ONLY_ENGLISH.intersection(text.split())) > MIN_FUNCTION_WORDS
    return f"{language}+en" if is_mixed and "en" not in language.split("+") else language


def _is_plainly_english(text: str) -> bool:
    words = text.lower().split()
    share = sum(map(ONLY_ENGLISH.__contains__, words)) / max(len(words), 1)
    if share <= 1 / 30 or CJK.search(text):
        return False
    # A smaller share than English prose has may be that of a quotation.
    english = stop_words("en")
    return share > 1 / 10 or _foreign_words(words) <= sum(map(english.__contains__, words))


def _is_plainly_foreign(text: str) -> bool:
    """Whether it has few of English's function words, and another language's words or letters."""
    if len(text) < MIN_EVIDENCE or _is_plainly_english(text):
        return False
    words = [word for word in text.split() if word.isalpha()]
    if len(FOREIGN_LETTER.findall(text)) > len(text) / 3:
        return True
    small = [word for word in words if word.islower() and word not in stop_words("en")]
    least = max(MIN_FUNCTION_WORDS, len(words) / 6)
    if len(small) < least or sum(word in stop_words("en") for word in words) > len(words) / 5:
        return False
    return max(sum(not word.isascii() for word in small), _foreign_words(small)) >= least


def _foreign_words(words: list[str]) -> int:
    """The most of them that are function words of any one other language."""
    counts = Counter(words)
    return max(sum(counts[word] for word in own.intersection(counts)) for own in _function_words())


@cache
def _function_words() -> list[set[str]]:
    """The stop words of each other language, but for single letters and those of English."""
    lists = (stopwordsiso.stopwords(code) for code in stopwordsiso.langs() - {"en"})
    return [{word for word in own - stop_words("en") if len(word) > 1} for own in lists]


@cache
def stop_words(language: str) -> frozenset[str]:
    """A code such as "de+en" is German with English among it."""
    if "+" in language:
        return frozenset().union(*map(stop_words, language.split("+")))
    if own := own_cues("language.stop_words", language):
        return own
    # Pages in these languages quote English freely, and no word of theirs can clash with it.
    borrowed = stop_words("en") if language in UNSPACED_LANGUAGES else frozenset()
    listed = frozenset(stopwordsiso.stopwords(listed_as(language)))
    return (listed - own_cues("language.go_words", language)) | borrowed


@cache
def snowball(language: str) -> Callable[[str], str]:
    """From a word to its stem. Pages in a language without one, such as Japanese, quote English."""
    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(listed_as(language), 0).stemWord
    except KeyError:
        return snowball("en")
    return stem


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a word to its term, or to "" for a stop word."""
    stem, ignored = snowball(language.partition("+")[0]), stop_words(language)

    @lru_cache(maxsize=200_000)
    def term(word: str) -> str:
        if word.isascii():
            return "" if (lower := word.lower()) in ignored else stem(lower)
        lower = normalize("NFC", word).lower().translate(_PLAIN_FIGURES).replace("’", "'")
        # One or two hiragana are an ending or a particle.
        if lower in ignored or re.fullmatch("[ぁ-ゖ]{1,2}", lower):
            return ""
        return stem(lower)

    return term

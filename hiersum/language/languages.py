"""Which language a page is in, and that language's stems and stop words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from unicodedata import normalize

import Stemmer
import stopwordsiso

from hiersum.model.units import CJK

SAMPLE_CHARACTERS = 2000
"""Text by which a language is told. More costs time, and less lets one quotation decide."""
MIN_EVIDENCE, MIN_FUNCTION_WORDS = 50, 3
"""The characters, and foreign words, that can overrule lang="en". Fewer, and a name does."""
FOREIGN_LETTER = re.compile(r"[^\W\0-\u024f]")
KANA = re.compile("[\u3041-\u30ff]")
UNSPACED_LANGUAGES = frozenset({"ja", "zh", "th", "lo", "km", "my"})

# Function words only: the usual lists also drop "computer", "web" and "index".
ENGLISH_STOP_WORDS = frozenset(
    """
    a about above across after again against all almost along already also although always am
    among an and another any anything are aren't around as at be because been before being below
    between both but by can can't cannot could did didn't do does doesn't doing don't down during
    e.g each either else enough etc even ever every few for from further had has have having he
    her here hers herself him himself his how however i i.e if in instead into is isn't it it's
    its itself just least less let many may me might more most much must my neither no nor not now
    of off often on once one only onto or other others otherwise our ours out over own per rather
    s same shall she should since so some something sometimes still such than that the their
    theirs them themselves then there therefore these they this those though through thus to too
    toward towards under unless until up upon us usually versus very via vs was wasn't we were
    what when whenever where whereas whether which while who whom whose why will with within
    without won't would yet you your yours yourself
    """.split()  # noqa: SIM905
)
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


def _is_plainly_english(text: str) -> bool:
    words = text.lower().split()
    return sum(map(ONLY_ENGLISH.__contains__, words)) > len(words) / 30 and not CJK.search(text)


def _is_plainly_foreign(text: str) -> bool:
    """Whether it has few of English's function words, and another language's words or letters."""
    if len(text) < MIN_EVIDENCE or _is_plainly_english(text):
        return False
    words = [word for word in text.split() if word.isalpha()]
    if len(FOREIGN_LETTER.findall(text)) > len(text) / 3:
        return True
    small = [word for word in words if word.islower() and word not in ENGLISH_STOP_WORDS]
    least = max(MIN_FUNCTION_WORDS, len(words) / 6)
    if len(small) < least or sum(word in ENGLISH_STOP_WORDS for word in words) > len(words) / 5:
        return False
    found = Counter(code for word in small for code in _function_words().get(word, ()))
    accented = sum(not word.isascii() for word in small)
    return max(accented, *found.values(), 0) >= least


@cache
def _function_words() -> dict[str, list[str]]:
    """For each stop word, the other languages that have it."""
    found = defaultdict(list)
    for code in stopwordsiso.langs() - {"en"}:
        for word in stopwordsiso.stopwords(code):
            if len(word) > 1:
                found[word].append(code)
    return found


@cache
def stop_words(language: str) -> frozenset[str]:
    """A code such as "de+en" is German with English among it."""
    if "+" in language:
        return frozenset().union(*map(stop_words, language.split("+")))
    if language == "en":
        return ENGLISH_STOP_WORDS
    # Pages in these languages quote English freely, and no word of theirs can clash with it.
    borrowed = ENGLISH_STOP_WORDS if language in UNSPACED_LANGUAGES else frozenset()
    return frozenset(stopwordsiso.stopwords(language)) | borrowed


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a word to its term, or to "" for a stop word."""
    try:
        stem = Stemmer.Stemmer(language.partition("+")[0], 0).stemWord
    except KeyError:
        stem = Stemmer.Stemmer("en", 0).stemWord
    ignored = stop_words(language)

    @lru_cache(maxsize=200_000)
    def term(word: str) -> str:
        if word.isascii():
            return "" if (lower := word.lower()) in ignored else str(stem(lower))
        lower = normalize("NFC", word).lower().replace("’", "'")
        # One or two hiragana are an ending or a particle.
        if lower in ignored or re.fullmatch("[ぁ-ゖ]{1,2}", lower):
            return ""
        return str(stem(lower))

    return term

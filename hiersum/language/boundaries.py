"""Where sentences end: sentencex's cuts, less those after an ordinal or an abbreviation."""

import re
from collections.abc import Iterator

import sentencex

from hiersum.language.cues import cue_pattern, own_cues
from hiersum.language.languages import stop_words

WINDOW = 4000
"""Characters cut at a time. On Chinese and Japanese, sentencex's time grows with their square."""
DOTTED_ORDINALS = frozenset("bs cs da de et fi hr hu is lv nb nn no pl sk sl sr tr".split())  # noqa: SIM905
"""The languages that write "3." for "third"."""
LAST_WORDS = re.compile(r"(?:(\w+)\s+)?(?<![\w.])(\w+(?:\.\w+)*)\.\s*$")
FIRST_WORD = re.compile(r"\w*")


def split_sentences(text: str, language: str) -> list[str]:
    found: list[list[str]] = []
    for piece in _pieces(text, language):
        if found and _goes_on(found[-1][-1], piece.lstrip(), language):
            found[-1].append(piece)
        else:
            found.append([piece])
    return [sentence for parts in found if (sentence := "".join(parts).strip())]


def _pieces(text: str, language: str) -> Iterator[str]:
    start, size = 0, WINDOW
    while len(text) - start > size:
        *whole, last = sentencex.segment(language, text[start : start + size]) or [""]
        yield from whole
        # The last piece may be cut short, so the next window begins with it.
        start, size = (start + size - len(last), WINDOW) if whole else (start, 2 * size)
    yield from sentencex.segment(language, text[start:])


def _goes_on(before: str, after: str, language: str) -> bool:
    if before.endswith("」") and after.startswith(("と", "って")):
        return True
    if not (last := LAST_WORDS.search(before[-40:])):
        return False
    previous, word = (last[1] or "").lower(), last[2]
    if word.lower() in own_cues("language.abbreviations", language):
        return True
    if language == "en":
        return False
    # In manuals, a sentence may open with a name in lower case, so the word must be short too.
    is_short = len(word) <= 2 or "." in word or word.isdecimal()
    if is_short and (after[:1].islower() or after.startswith("-")):
        return True
    opens_sentence = FIRST_WORD.findall(after[:20])[0].lower() in stop_words(language)
    if word.isdecimal() and len(word) <= 3 and language in DOTTED_ORDINALS:
        if cue_pattern("language.before_ordinals", language).fullmatch(previous):
            return True
        is_first = len(before.strip()) == len(word) + 1
        return not opens_sentence and (is_first or previous in stop_words(language))
    is_initial = len(word) == 1 and word.isupper()
    return is_initial and not opens_sentence

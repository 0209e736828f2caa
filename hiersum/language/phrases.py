"""The phrases of a text, and the signs by which a site shows which of them are nouns.

There is no tagger. A run of words between stop words ends in a noun if it follows "the", and opens
with a verb if it follows "we". One such sign often errs, but a site gives hundreds.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import count, pairwise
from operator import eq
from typing import NamedTuple

import numpy as np

from hiersum.language.cues import own_cues
from hiersum.language.languages import UNSPACED_LANGUAGES, stemmer, stop_words, with_english
from hiersum.language.terms import MARKS, UNSPACED, words
from hiersum.model.units import Mentions


class Uses(NamedTuple):
    """The columns of `Mentions.counts`: how often a phrase stands in each way."""

    title: int
    opening: int
    text: int
    noun: int
    verb: int
    complete: int
    """With the head of its run, unlike "fault" in "fault tolerance"."""
    whole: int
    """As all of its run."""
    capital: int
    """With a capital in the middle of a sentence."""


USE = Uses(*range(8))
_BIT = Uses(*(1 << column for column in USE))
PLACE_WEIGHTS = np.array([12, 3, 1])
"""For a use in the title, the opening and the text. More even, and jargon is the subject."""
MAX_WORDS, MAX_MENTIONS = 3, 96
"""Of a phrase, and of a page. More cost time and memory, and add pieces of sentences."""
HEAD_FIRST = frozenset({"ar", "ca", "es", "fa", "fr", "he", "id", "it", "pt", "ro", "th", "vi"})
"""Languages in which a noun comes before its adjectives."""
_WORD = rf"[^\W{UNSPACED}]+(?:[{MARKS}]+[^\W{UNSPACED}]*)*"
# "PL/pgSQL", "C++", "col·legi" and a Persian compound are one token each, with the space before it.
_TOKEN = re.compile(rf" ?(?:{_WORD}(?:[-/.·'’\u200c]{_WORD})*[+#]*|[{UNSPACED}]+|[^ ])")
_ASCII_TOKEN = re.compile(r" ?(?:\w+(?:[-/.']\w+)*[+#]*|[^ ])", re.ASCII)
_ELISION = re.compile(r"\b(\w|qu)['’](?=\w)", re.IGNORECASE)
_SCRIPT = re.compile(f"[{UNSPACED}]")
_KATAKANA, _IDEOGRAPHS = re.compile("[ァ-ヺー]{2}"), re.compile("[\u4e00-\u9fff]{2}")
_NO_WORD = re.compile(r"[^\w]|[\d_].*|.*[ぁ-ゖ]|.*['’](?:t|d|m|ll|ve|re)|[a-z]|https?|.{40,}")
_SENTENCE_ENDS = frozenset(["", *'.!?:"“¿¡(\n'])


def mentions(title: str, opening: str, text: str, language: str) -> Mentions:
    """The most used phrases of a page, the weightiest first."""
    language = with_english(text, language)
    parts = zip((title, opening, text), _BIT, strict=False)
    if not (found := [use for part, place in parts for use in _phrases(part, place, language)]):
        return Mentions()
    keys, texts, flags = zip(*found, strict=True)
    numbers = dict(zip(dict.fromkeys(keys), count()))
    rows = np.fromiter(map(numbers.__getitem__, keys), int)
    uses, columns = np.unpackbits(
        np.array(flags, np.uint8)[:, None], 1, bitorder="little"
    ).nonzero()
    cells = np.bincount(rows[uses] * len(USE) + columns, minlength=len(numbers) * len(USE))
    counts = cells.reshape(-1, len(USE))
    # Of the phrases that are used once, the nouns are worth keeping, and so are single words.
    weights = counts[:, :3] @ PLACE_WEIGHTS + [0.5 * (" " not in key) for key in numbers]
    best = np.argsort(-weights - 0.25 * (counts[:, USE.noun] > 0), kind="stable")[:MAX_MENTIONS]
    # Only the middle of a sentence shows whether a phrase has a capital.
    is_proper = 2 * counts[rows, USE.capital] > counts[rows, USE.text]
    telling = np.where(is_proper, np.array(flags) >= _BIT.capital, list(map(eq, keys, texts)))
    order = np.argsort(telling, kind="stable")
    spelt = dict(zip(rows[order].tolist(), order.tolist(), strict=True))
    kept = "\n".join([texts[spelt[row]] for row in best.tolist()])
    return Mentions(kept, counts[best].clip(max=255).astype(np.uint8).tobytes())


def as_titles(names: Iterable[str]) -> Mentions:
    """Names that are known to be whole nouns, as a page's tags are."""
    found = [" ".join(name.split()) for name in names]
    return Mentions("\n".join(found), bytes(Uses(2, 0, 1, 1, 0, 3, 3, 0)) * len(found))


def shows_nouns(language: str) -> bool:
    """Whether it has cues for them. Where it has none, their lack says nothing of a word."""
    before_nouns, after_nouns, *_ = _signs(language)
    return bool(before_nouns or after_nouns)


def _phrases(text: str, place: int, language: str) -> list[tuple[str, str, int]]:
    """Each phrase in lower case and as it is spelt, with a bit for each of its `Uses`."""
    before_nouns, after_nouns, before_verbs, after_verbs, joiners = _signs(language)
    tokens, is_head_first = _tokens(text, language), language[:2] in HEAD_FIRST
    plain = ["", *map(_plain_words(language).__getitem__, tokens), ""]
    if language[:2] == "de":  # Its nouns have capitals, so a small word after one is no part of it.
        for at, (one, other) in enumerate(pairwise(tokens), 1):
            if plain[at] is None and one.istitle() and other.islower():
                plain[at + 1] = other.strip()
    stops = [(at, word) for at, word in enumerate(plain) if word is not None]
    found, earlier = list[tuple[str, str, int]](), (0, -2, False)
    for (start, before), (stop, after) in pairwise(stops):
        if start == (end := stop - 1):
            continue
        is_noun = before in before_nouns or (after in after_nouns and after not in after_verbs)
        verbs = before in before_verbs, after in after_verbs and not is_noun
        is_inner = before not in _SENTENCE_ENDS
        found += _of_run(tokens[start:end], place, is_noun, verbs, is_inner, is_head_first)
        if before in joiners and earlier[1] == start - 1 and end - earlier[0] <= MAX_WORDS + 1:
            joined = ("".join(tokens[earlier[0] : end]),)
            found += _of_run(joined, place, earlier[2], (False, False), True, is_head_first)
        earlier = start, end, is_noun or after in joiners
    return found


@cache
def _signs(language: str) -> list[frozenset[str]]:
    names = "before_nouns", "after_nouns", "before_verbs", "after_verbs", "joiners"
    own, _, other = language.partition("+")
    return [
        own_cues(f"phrases.{name}", own) | (own_cues(f"phrases.{name}", other) - stop_words(own))
        for name in names
    ]


def _of_run(
    run: tuple[str, ...],
    place: int,
    is_noun: bool,
    verbs: tuple[bool, bool],
    is_inner: bool,
    is_head_first: bool,
) -> list[tuple[str, str, int]]:
    """The short phrases in a run of words. `verbs` says if it seems to open and to end with one."""
    found, end, head = [], len(run) - 1, _BIT.complete | is_noun * _BIT.noun
    shown = 255 if place == _BIT.text else place | _BIT.complete | _BIT.whole
    for first, opening in enumerate(run):
        phrase, flag = "", place if first else place | verbs[0] * _BIT.verb | is_head_first * head
        if (first or is_inner) and opening.lstrip()[0].isupper():
            flag |= _BIT.capital
        for last in range(first, min(first + MAX_WORDS, end + 1)):
            phrase = (phrase + run[last]).lstrip()
            if last == end:
                flag |= verbs[1] * _BIT.verb | (not first) * _BIT.whole | (not is_head_first) * head
            found.append((phrase.lower(), phrase, flag & shown))
    return found


class _PlainWords(dict[str, str | None]):
    """For a stop word, a number or a mark, its lower case. For a word of substance, None."""

    def __init__(self, language: str) -> None:
        self.term, self.cues = stemmer(language), frozenset().union(*_signs(language))

    def __missing__(self, token: str) -> str | None:
        if len(self) > 100_000:
            self.clear()
        word = token.lstrip(" ").lower()
        has_term = any(map(self.term, word.split("\u200c")))
        is_plain = word in self.cues or _NO_WORD.fullmatch(word) or not has_term
        found = self[token] = word if is_plain else None
        return found


_plain_words = cache(_PlainWords)


def _tokens(text: str, language: str) -> tuple[str, ...]:
    if language[:2] in ("ca", "fr", "it"):
        text = _ELISION.sub(r"\1 ", text)
    if language not in UNSPACED_LANGUAGES and not _SCRIPT.search(text):
        return tuple((_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text))
    return tuple(word for token in _TOKEN.findall(text) for word in _split(token, language))


@lru_cache(10_000)
def _split(token: str, language: str) -> list[str]:
    """The dictionary cuts the words that it lacks: within katakana, or into single ideographs."""
    if not _SCRIPT.match(token[-1]):
        return [token]
    plain, found = _plain_words(language), list[str]()
    for word in words(token):
        joint = found[-1][-1] + word[0] if found else ""
        is_single = joint and 1 in (len(found[-1]), len(word)) and _IDEOGRAPHS.match(joint)
        if (is_single or _KATAKANA.match(joint)) and plain[found[-1]] is plain[word] is None:
            found[-1] += word
        else:
            found.append(word)
    return [token[0] * (token[0] == " ") + found[0], *found[1:]]

"""The phrases of a site: how it uses and spells each, learnt from the pages that have been read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from math import log
from typing import NamedTuple

import numpy as np

from hiersum.language.cues import cues, own_cues
from hiersum.language.dates import month_names, weekday_names
from hiersum.language.forms import nominative, noun_form, plurals
from hiersum.language.languages import stop_words
from hiersum.language.phrases import HEAD_FIRST, PLACE_WEIGHTS, USE, Uses, shows_nouns
from hiersum.language.terms import terms, words
from hiersum.meaning import Embedder
from hiersum.model.units import Mentions, fits_name
from hiersum.vectors import Floats, Indices

HALF_PROMINENT = 3
"""The weighted uses that give a prominence of one half. Lower, and a passing mention is enough."""
GIST = 30
"""The phrases that stand for a page's meaning. Fewer, and a playful title misleads."""
SYNONYM = 0.7
"""The cosine of two words that mean the same. Lower, and related subjects are taken for one."""
MAX_REMEMBERED = 2000
"""Pages that are kept for the topics below. More take memory; fewer are read again."""
_NO_NAME = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|pdf|docx?|html?|php|mp[34]|com|org)\b|(?:img|dsc[nf]?|pxl)[-_]?\d{3}"
    r"|['’]s$|^[a-z]\d+$",
    re.IGNORECASE,
)
"""Files, hosts, owners and sizes."""


class PagePhrases(NamedTuple):
    numbers: Indices
    prominence: Floats
    """Of each, from nearly 0 to nearly 1. In a title, a phrase has 0.8 or more."""
    gist: str


class Wording(NamedTuple):
    """The features of a phrase that are the same in every topic. Shares are logarithms."""

    noun: float
    verb: float
    complete: float
    whole: float
    plural: float
    titled: float
    long: float
    longer: float
    """Of three words, which are apt to be a piece of a sentence."""
    code: float
    """Whether it is an identifier, such as "os.path"."""
    broad: float
    """Whether it is one of the language's broad subjects, such as "politics"."""

    @property
    def is_noun(self) -> bool:
        """On the whole. A stricter test loses the foods and products that follow no article."""
        return self.noun - 4 * self.verb + (self.complete + self.whole) / 2 + self.titled > -4.5


class Phrase(NamedTuple):
    number: int
    text: str
    terms: frozenset[str]
    wording: Wording


class Lexicon:
    """A phrase has one number for all its forms, such as "Cake" and "cakes".

    `mentions` gives a page's tags, if it has any, and last its own phrases.
    """

    def __init__(
        self,
        mentions: Callable[[str], Sequence[Mentions]],
        language: str,
        embed: Embedder,
        site_name: str = "",
    ) -> None:
        self.site_terms = frozenset(terms(site_name, language))
        self.mentions, self.language, self.embed = mentions, language, embed
        self.page = lru_cache(MAX_REMEMBERED)(self._read)
        self.phrase = lru_cache(None)(self._phrase)
        self._seen: set[str] = set()
        self._rows: dict[str, int] = {}
        self._uses = np.zeros((1024, len(USE)), np.float32)
        """A row for each spelling. Each page counts once, however often it has it."""
        self._number_of_row: list[int] = []
        self._numbers: dict[tuple[str, ...], int] = {}
        self._spellings: dict[int, list[str]] = defaultdict(list)
        self._vectors: dict[str, Floats] = {}

    def _read(self, url: str) -> PagePhrases:
        found = self.mentions(url)
        texts = [text for each in found for text in each.phrases.splitlines()]
        counts = np.frombuffer(b"".join(e.counts for e in found), np.uint8).reshape(-1, len(USE))
        rows = [self._rows.get(text) or self._add(text) for text in texts]
        if url not in self._seen:
            self._seen.add(url)
            self._uses[rows] += counts / np.sqrt(counts[:, :3].sum(axis=1, keepdims=True))
        numbered = np.array([self._number_of_row[row - 1] for row in rows], int)
        numbers, places = np.unique(numbered, return_inverse=True)
        weights = np.bincount(places, counts[:, :3] @ PLACE_WEIGHTS)
        titled = [text for text in compress(texts, counts[:, USE.title]) if " " not in text]
        tags = [text for each in found[:-1] for text in each.phrases.splitlines()]
        gist = " ".join(2 * (tags + titled) + texts[:GIST])
        return PagePhrases(numbers, weights / (weights + HALF_PROMINENT), gist)

    def _number_of(self, text: str) -> int:
        # "pg_am" loses a part as a stop word, and would be one with all its kin.
        key = (text.lower(),) if "_" in text or "+" in text else (*terms(text, self.language),)
        return self._numbers.setdefault(key or (text,), len(self._numbers))

    def _add(self, text: str) -> int:
        number = self._number_of(text)
        self._number_of_row.append(number)
        self._spellings[number].append(text)
        row = self._rows[text] = len(self._number_of_row)
        if row == len(self._uses):
            self._uses = np.pad(self._uses, ((0, row), (0, 0)))
        return row

    def _phrase(self, number: int) -> Phrase | None:
        """In its likeliest form as a noun, unless that could name nothing."""
        forms: dict[str, list[str]] = defaultdict(list)
        for text in sorted(self._spellings[number]):
            forms[text.lower()].append(text)
        uses = {form: self._uses_of(texts) for form, texts in forms.items()}
        form = noun_form(uses, self.language)
        text = self._spelling(forms[nominative(form, uses, self.language)])
        parts = words(form) if " " in form or not form.isascii() else [form]
        stems = frozenset(terms(text, self.language) or [form])
        is_site_name = len(stems & self.site_terms) >= min(2, len(stems))
        if is_site_name or not (parts and fits_name(text)) or self._names_nothing(text, parts):
            return None
        own, head = uses[form], parts[0 if self.language in HEAD_FIRST else -1]
        of_head = self._uses_of([head, head.title()]) if parts[1:] else own
        of_each = [self._uses_of([part, part.title()]) for part in parts] if parts[1:] else [own]
        every = own.title + own.opening + own.text
        wording = Wording(
            noun=log((own.noun + 2 * (of_head.noun + 0.5) / (of_head.text + 2)) / (own.text + 2)),
            verb=max((each.verb + 0.1) / (each.text + 2) for each in (own, *of_each)),
            complete=log((own.complete + 0.5) / (every + 1)),
            whole=log((own.whole + 0.3) / (every + 1)) * (1 if parts[1:] else 0.3),
            plural=float(form in plurals(uses, self.language)),
            titled=log(0.5 + own.title + own.opening / 3) - log(2 + every) / 2,
            long=float(len(parts) > 1),
            longer=float(text.count(" ") > 1),
            code=float("_" in text or "." in text),
            broad=float(form in cues("names.subjects", self.language)),
        )
        if not shows_nouns(self.language):
            wording = wording._replace(noun=-1)
        if wording.broad:  # A whole noun, even if the site speaks mostly of "baking powder".
            wording = wording._replace(noun=-1, verb=0, complete=0, whole=0, titled=-1)
        return Phrase(number, text, stems, wording)

    def _uses_of(self, texts: Iterable[str]) -> Uses:
        rows = [self._uses[self._rows.get(text, 0)].tolist() for text in texts]
        return Uses(*map(sum, zip(*rows, strict=True)))

    def _spelling(self, texts: Sequence[str]) -> str:
        """As in the middle of a sentence."""

        def votes(text: str) -> tuple[float, float]:
            uses = self._uses_of([text])
            return (2 * uses.text if text.islower() else uses.capital), uses.title + uses.text

        return max(texts, key=votes) if texts[1:] else texts[0]

    def _names_nothing(self, text: str, parts: Sequence[str]) -> bool:
        vague, months = self._vague_words
        head = parts[0 if self.language in HEAD_FIRST else -1]
        is_vague = text.lower() in vague or (head in vague and text[1:].islower())
        is_stray = len(text) < 2 or not months.isdisjoint(parts) or bool(_NO_NAME.search(text))
        return is_vague or is_stray or self._is_infinitive(head)

    def _is_infinitive(self, word: str) -> bool:
        """By its ending. But "lugar" mostly follows an article, and "Schumacher" has a capital."""
        if not word.endswith(tuple(own_cues("names.infinitives", self.language))):
            return False
        uses = self._uses_of([word, word.title()])
        return max(uses.noun, uses.capital) < uses.text / 2

    @cached_property
    def _vague_words(self) -> tuple[frozenset[str], frozenset[str]]:
        """With the English names of months and days, as many a site's generator knows no others."""
        language = self.language
        days = weekday_names(language) | weekday_names("en")
        months = (month_names(language) | month_names("en")) - stop_words(language)
        return cues("names.vague", language) | days, frozenset(m for m in months if len(m) > 2)

    def spellings(self, numbers: Indices) -> list[str]:
        return [max(self._spellings[number]) for number in numbers.tolist()]

    def synonyms(self, phrases: Sequence[Phrase], names: Sequence[str]) -> set[Phrase]:
        """The single words that mean what one of the names does."""
        single = [phrase for phrase in phrases if len(phrase.terms) == 1]
        if not (single and names and self.embed.knows(self.language)):
            return set()
        near = self.vectors([p.text for p in single]) @ self.vectors([n.lower() for n in names]).T
        return set(compress(single, near.max(axis=1) > SYNONYM))

    def vectors(self, texts: Sequence[str]) -> Floats:
        if len(self._vectors) > 20 * MAX_REMEMBERED:
            self._vectors.clear()
        if new := sorted({text for text in texts if text not in self._vectors}):
            self._vectors.update(zip(new, self.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])

    @cached_property
    def subjects(self) -> Floats:
        return self.embed(sorted(cues("names.subjects", self.language)))

    @cached_property
    def subject_numbers(self) -> list[int]:
        return [self._number_of(text) for text in sorted(cues("names.subjects", self.language))]

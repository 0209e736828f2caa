"""Runs of whole words that could name a topic."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache

from icu4py.messageformat import MessageFormat

from hiersum.language.languages import stemmer
from hiersum.language.terms import word_spans, words
from hiersum.model.units import Phrase

MAX_WORDS = 4
"""Of a phrase. More, and pieces of headlines pass; fewer, and full names are cut."""
# Words joined by these are one name, such as "PL/pgSQL" or "pg_dump".
GLUE = re.compile(r"[-_/.+:]{1,2}")


def phrases(text: str, language: str) -> Iterator[Phrase]:
    """Runs of up to four words that cross no punctuation and end in no stop word or number."""
    for clause in clauses(text, language):
        for first, (start, _, opening) in enumerate(clause):
            if not is_wordy(opening):
                continue
            stems: tuple[str, ...] = ()
            for _, end, closing in clause[first : first + MAX_WORDS]:
                stems += closing
                if is_wordy(closing):
                    yield Phrase(text[start:end], stems)


@cache
def month_names(language: str) -> frozenset[str]:
    """In lower case, as they stand alone and in a date."""
    return _date_words("{day,date,::MMMM} {day,date,::dMMMM}", language)


@cache
def weekday_names(language: str) -> frozenset[str]:
    return _date_words("{day,date,::EEEE}", language)


def _date_words(pattern: str, language: str) -> frozenset[str]:
    form = MessageFormat(pattern, language.partition("+")[0])
    # The 13th of these months falls on each day of the week.
    text = " ".join(form.format({"day": datetime(2001, month, 13, 12)}) for month in range(1, 13))
    return frozenset(word for word in words(text.lower()) if not word.isdigit())


def is_wordy(stems: tuple[str, ...]) -> bool:
    return any(not stem.isdigit() for stem in stems)


def clauses(text: str, language: str) -> Iterator[list[tuple[int, int, tuple[str, ...]]]]:
    """Between punctuation marks, each name's start, end and terms."""
    term = stemmer(language)
    clause: list[tuple[int, int, tuple[str, ...]]] = []
    for start, end in word_spans(text):
        stems: tuple[str, ...] = (stem,) if (stem := term(text[start:end])) else ()
        gap = text[clause[-1][1] : start] if clause else ""
        if GLUE.fullmatch(gap):
            start, _, earlier = clause.pop()
            stems = earlier + stems
        elif gap.strip():
            yield clause
            clause = []
        clause.append((start, end, stems))
    yield clause

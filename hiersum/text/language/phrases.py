"""Runs of whole words that could name a topic."""

import re
from collections.abc import Iterator

from hiersum.model.units import Phrase
from hiersum.text.language.languages import stemmer
from hiersum.text.language.terms import word_spans

MAX_WORDS = 4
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

"""A topic's name and keywords, from its candidate phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from hiersum.model.units import CJK, fits_name
from hiersum.summary.candidates import Candidate
from hiersum.vectors import Floats

KEYWORDS = 8
MAX_PARTS = 3
STRESSED, TELLING = 0.7, 0.7
ENOUGH, GAIN = 0.7, 0.3
PUNCTUATED = re.compile(r"[—–,:(、?]")
"""A phrase with such a mark would make a list hard to read."""


def names(options: Sequence[Candidate], language: str) -> Iterator[str]:
    """Names for a topic, the best first."""
    options = [option for option in options if fits_name(option.text)]
    for number, first in enumerate(options):
        yield joined(covering(first, options[number:], language), language)
    for number in count(2):
        yield f"{options[0].text.partition(' ')[0][:50] if options else 'Pages'} ({number})"


def covering(first: Candidate, options: Sequence[Candidate], language: str) -> list[str]:
    """Where one phrase is true of only part of a topic, others are added for the rest."""
    parts, terms, wanted = [first.text], first.terms, uncovered(first)
    least = GAIN * first.worth(np.ones(len(wanted)))
    while len(parts) < MAX_PARTS and wanted.mean() > 1 - ENOUGH and not PUNCTUATED.search(parts[0]):
        fitting = (
            option
            for option in options
            if terms.isdisjoint(option.terms)
            and not PUNCTUATED.search(option.text)
            and fits_name(joined([*parts, option.text], language))
        )
        best = max(fitting, key=lambda option: round(option.worth(wanted), 9), default=None)
        if not best or best.worth(wanted) <= least:
            break
        parts.append(best.text)
        terms |= best.terms
        wanted = wanted * uncovered(best)
    return parts


def uncovered(candidate: Candidate) -> Floats:
    """A word that the whole site uses says little, even of the pages that it is true of."""
    telling = min(candidate.distinctness / TELLING, 1)
    shares: Floats = 1 - telling * np.minimum(candidate.truth / STRESSED, 1)
    return shares


def joined(parts: Sequence[str], language: str) -> str:
    if any(map(CJK.search, parts)):
        return "、".join(parts)
    if language != "en" or len(parts) == 1 or any(" and " in part for part in parts):
        return ", ".join(parts)
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def keywords(options: Sequence[Candidate]) -> tuple[str, ...]:
    """The best short phrases, no two with a word in common."""
    chosen: list[str] = []
    seen: set[str] = set()
    for option in options:
        if len(option.terms) <= 3 and seen.isdisjoint(option.terms):
            chosen.append(option.text)
            seen |= option.terms
    return tuple(chosen[:KEYWORDS])

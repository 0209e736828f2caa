"""Dates as pages write them, with ICU's names for months. An ambiguous date is not read."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime
from functools import cache

from icu4py.messageformat import MessageFormat

from hiersum.language.cues import cue_languages

ANY_YEAR = re.compile(r"(?:19|20)\d\d")
_YEAR, _DAY, _MONTH = rf"(?P<year>{ANY_YEAR.pattern})", r"(?P<day>\d\d?)", r"(?P<month>\d\d?)"
_WORD = r"[^\s\d!-/:-@’]+"
"""Not \\w, which lacks the vowel signs of Indic scripts."""
_NAME = rf"(?P<month>{_WORD[:-1]}{{3,14}})\.?"
_FORMS = tuple(
    re.compile(rf"(?<![\w/]){form}(?!\d)")
    for form in (
        rf"{_YEAR}(?:[-/]|\. ?| ?[年년] ?){_MONTH}(?:[-/]|\. ?| ?[月월] ?){_DAY}",
        rf"{_DAY}(?:st|nd|rd|th|er|\.|º)?[ -](?:de |of |d['’])?{_NAME},?[ -](?:del? )?{_YEAR}",
        rf"{_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
        rf"{_YEAR}\.? (?:m\. )?{_NAME} {_DAY}",
        rf"{_DAY}(?:\. ?| [Tt]háng ){_MONTH}(?:\. ?|, | năm ){_YEAR}",
        rf"(?P<day>1[3-9]|[23]\d)[/-]{_MONTH}[/-]{_YEAR}",
        rf"{_MONTH}[/-](?P<day>1[3-9]|[23]\d)[/-]{_YEAR}",
    )
)
_PLACEHOLDERS = ("0001-", "1970-01-01")
"""What programs write for a date that they do not have."""


def iso_date(value: str, language: str = "en") -> str | None:
    """A date for machines in ISO 8601, with its time if it has one; or else as `dates_in`."""
    value = value.strip()
    if value.startswith(_PLACEHOLDERS):
        return None
    with suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d", value):
            moment = datetime.fromisoformat(value).isoformat(timespec="seconds")
            return moment.replace("+00:00", "Z") if value.endswith("Z") else moment
    return next((day for _, _, day in dates_in(value, language)), None)


def dates_in(text: str, language: str = "en") -> list[tuple[int, int, str]]:
    """The start, end and ISO form of each date, in reading order."""
    found = []
    for form in _FORMS if ANY_YEAR.search(text) else ():
        for match in form.finditer(text):
            with suppress(ValueError, KeyError):
                month = _month_number(match["month"], language)
                day = date(int(match["year"]), month, int(match["day"]))
                found.append((*match.span(), day.isoformat()))
    return sorted(found)


def _month_number(name: str, language: str) -> int:
    """A theme may write its dates in English, or in a third language."""
    if name.isdecimal():
        return int(name)
    name = name.lower()
    own = month_numbers(language).get(name) or month_numbers("en").get(name)
    return own or _foreign_months()[name]


@cache
def month_numbers(language: str) -> dict[str, int]:
    """By each name and abbreviation, in lower case."""
    names = _date_words("{0,date,::MMMM} {0,date,::dMMMM} {0,date,::dMMM}", language)
    numbers = defaultdict(set)
    for name, month in names.items():
        for length in (3, 4):
            numbers[name[:length]].add(month)
    return _unambiguous(numbers) | names


@cache
def _foreign_months() -> dict[str, int]:
    """Not "listopada", which is October in Croatian and November in Polish."""
    numbers = defaultdict(set)
    for language in cue_languages():
        for name, month in month_numbers(language).items():
            numbers[name].add(month)
    return _unambiguous(numbers)


def _unambiguous(numbers: dict[str, set[int]]) -> dict[str, int]:
    return {name: min(months) for name, months in numbers.items() if len(months) == 1}


@cache
def month_names(language: str) -> frozenset[str]:
    """In lower case, as they stand alone and in a date."""
    return frozenset(_date_words("{0,date,::MMMM} {0,date,::dMMMM}", language))


@cache
def weekday_names(language: str) -> frozenset[str]:
    return frozenset(word for word, _ in _spelt("{0,date,::EEEE}", language))


def _date_words(pattern: str, language: str) -> dict[str, int]:
    """The words that only one month has, which "de" in "13 de mayo" is not."""
    numbers = defaultdict(set)
    for word, month in _spelt(pattern, language):
        numbers[word].add(month)
    return _unambiguous(numbers)


def _spelt(pattern: str, language: str) -> list[tuple[str, int]]:
    """The words for the 13th of each month of a year in which it falls on every day of the week."""
    form = MessageFormat(pattern, f"{language.partition('+')[0]}@calendar=gregorian")
    texts = {month: form.format({"0": datetime(2001, month, 13, 12)}) for month in range(1, 13)}
    return [(word, n) for n, text in texts.items() for word in re.findall(_WORD, text.lower())]

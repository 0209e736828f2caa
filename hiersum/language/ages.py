"""Patterns for the times that bylines give: "3 days ago", and "Friday, 3 May at 9:30".

Each is for a language and for English, which themes often leave untranslated.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from hiersum.language.cues import cue_pattern
from hiersum.language.dates import ANY_YEAR, month_numbers, weekday_names

_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
_RECENT = ("0 day ago", "1 day ago", "2 day ago", "1 week ago", "1 month ago")
_START, _END = r"(?<![a-zà-žа-я\d])", r"(?![a-zà-žа-я\d])"
_CLOCK = r"(?:\W{0,3}\w{0,3} ?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?: utc| gmt)?)?"


@cache
def age_pattern(language: str) -> re.Pattern[str]:
    """It matches text in lower case."""
    roughly, just_now = (cue_pattern(f"changes.{c}", language).pattern for c in ("roughly", "now"))
    forms = (form for code in _codes(language) for form in _ages(code))
    return re.compile(rf"(?:{roughly} )?(?:{just_now}|{'|'.join(forms)}){_CLOCK}")


def _ages(code: str) -> Iterator[str]:
    """From the Unicode CLDR, as dateparser ships it."""
    module = f"dateparser.data.date_translation_data.{code}"
    if not (code.isalpha() and find_spec(module)):
        return
    known = import_module(module).info
    relative = known.get("relative-type-regex", {})
    phrases = [phrase for unit in _UNITS for phrase in relative.get(rf"\1 {unit} ago", ())]
    unit = _any_of(word for name in _UNITS for word in known.get(name, ()))
    # Only a word for "ago" that the phrases use, and on their side: "3 days before" is no age.
    for ago in known.get("ago", ()):
        if any(phrase.endswith(ago) for phrase in phrases):
            yield rf"(?:\d+ ?|{_START}\w+ ){unit}\.? ?{re.escape(ago)}{_END}"
        if any(phrase.startswith(ago) for phrase in phrases):
            yield rf"{_START}{re.escape(ago)} (?:\w+ ){{0,2}}\d*{unit}{_END}"
    yield from (phrase + _END for phrase in sorted(phrases, key=len, reverse=True))
    days = (word for day in _RECENT for word in known.get("relative-type", {}).get(day, ()))
    yield _START + _any_of(days) + _END


@cache
def date_pattern(language: str) -> re.Pattern[str]:
    """Unlike `dates_in`, it takes a date that lacks its year or is ambiguous. In lower case."""
    month = _any_of(name for code in _codes(language) for name in month_numbers(code))
    names = [name for code in _codes(language) for name in weekday_names(code)]
    weekday = _any_of([*names, *(name[:3] for name in names)])
    day, year, of = r"\d\d?(?:st|nd|rd|th|er|\.)?", ANY_YEAR.pattern, r"[.,]? (?:de |of )?"
    forms = (
        rf"{year} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?[日일]?",
        r"\d\d?[-/.] ?\d\d?[-/.] ?(?:19|20)?\d\d",
        rf"(?:{day}{of}{month}|{month}{of}{day}(?!\d))(?:{of}{year})?",
        rf"{month}{of}{year}",
    )
    date = rf"(?:{weekday}\.?,? )?(?:{'|'.join(forms)}){_CLOCK}|\d\d?:\d\d:\d\d"
    return re.compile(rf"{_START}(?:(?:on|am|le|el|il) )?(?:{date})(?!\d)")


def _codes(language: str) -> Iterable[str]:
    return dict.fromkeys([language.partition("+")[0], "en"])


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted({word.lower() for word in words}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"

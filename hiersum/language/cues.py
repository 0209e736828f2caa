"""Cue words, from one file in cues/ for each language. en.toml says what each list is for."""

import re
import tomllib
from functools import cache
from itertools import groupby
from pathlib import Path

_FOLDER = Path(__file__).with_name("cues")
_WILDCARDS = {r"\*": r"\w*", r"\#": r"\d+", r"\ ": r"\s", "'": "['’]"}
_UNSPACED = "\u0e00"
"""From Thai on, no space need show where a word ends. Korean joins particles to its words."""
_LETTER = "(?-i:[a-zA-ZÀ-ÖØ-öø-\u06d3])"
_OUTSIDE_NUMBER = r"(?!(?<=\d)\d)"


def listed_as(language: str) -> str:
    """The code under which word lists and stemmers know a language."""
    return {"nb": "no", "nn": "no", "bs": "hr", "iw": "he"}.get(language, language)


@cache
def cue_languages() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))


@cache
def own_cues(name: str, language: str) -> frozenset[str]:
    """The list "table.key" of this one language."""
    table, key = name.split(".")
    return frozenset(_file(listed_as(language)).get(table, {}).get(key, ()))


@cache
def cues(name: str, language: str = "") -> frozenset[str]:
    """The list "table.key" of a language and of English or, without a language, of all."""
    codes = (*language.split("+"), "en") if language else cue_languages()
    return frozenset().union(*(own_cues(name, code) for code in codes))


@cache
def cue_pattern(name: str, language: str = "") -> re.Pattern[str]:
    """Matches any of the cues as whole words, in any case, and the longest that it can."""
    ordered = sorted(cues(name, language), key=lambda cue: (cue[0], -len(cue), cue))
    unspaced = [cue for cue in ordered if cue >= _UNSPACED]
    spaced = _any_of([cue for cue in ordered if cue < _UNSPACED])
    whole_numbers = f"{_OUTSIDE_NUMBER}(?:{spaced}){_OUTSIDE_NUMBER}"
    whole_words = f"(?<!{_LETTER}){whole_numbers}(?!(?<={_LETTER}){_LETTER})"
    return re.compile(f"(?i:{whole_words}|{_any_of(unspaced)})")


def _any_of(ordered: list[str]) -> str:
    """Cues are grouped by their first letter, so that few are tried at each word."""
    branches = (
        f"{_source(first)}(?:{'|'.join(_source(cue[1:]) for cue in group)})"
        for first, group in groupby(ordered, key=lambda cue: cue[0])
    )
    return "|".join(branches) or "(?!)"


def _source(cue: str) -> str:
    return re.sub(r"\\.|'", lambda sign: _WILDCARDS.get(sign[0], sign[0]), re.escape(cue))


@cache
def _file(language: str) -> dict[str, dict[str, list[str]]]:
    if language not in cue_languages():
        return {}
    return tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))

"""What shows a difference to be no edit. Whatever is not shown to be noise is told."""

import re
from collections.abc import Mapping
from functools import lru_cache
from zlib import crc32

from hiersum.changes.marks import FIGURE, is_sentence, marked_texts, tokens_in, words_in
from hiersum.changes.prices import DIGIT
from hiersum.changes.records import NoiseReason
from hiersum.language.ages import age_pattern, date_pattern
from hiersum.language.cues import cue_pattern
from hiersum.language.dates import ANY_YEAR

MAX_LINE = 140
"""A longer line is no byline. Lower, and one with a date and some counters is an edit."""
MAX_BESIDE_AGE, MAX_IN_BYLINE = 1, 6
"""The other words of a line that is an age: alone, and beside a cue such as "posted". More, and
the item "Fever began 3 days ago" is noise; fewer, and an author's name makes an edit."""
RUNS, MIN_CHANGED = 4, 3
"""A line varies by itself once it changed in so many of the last runs. With fewer, a deadline
that is put off again is lost; with more, an unknown counter is an edit for longer."""

_BETWEEN_ITEMS = re.compile(r"[,;] | [·•] |[、，]")
_AFTER_LABEL = re.compile(r"(?<=: )|(?<=：)")
_BETWEEN_PARTS, _BETWEEN_BYLINE_PARTS = re.compile(" [·•] "), re.compile(" [·•|–—] |, ")
_UNROUND = re.compile(r"[1-46-9](?![.,]?\d)")
_CHECKSUM = r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}(?:-[0-9a-f]{4,})*\b"
_COUNT = r"(?<![\d.,])(?:\d[\d.,]* ?[km万]|\d+(?:[.,]\d{3})*(?![.,]?\d))"
_TIMING = r"\d+[.,]\d+ ?(?:m?s|sec\w*)\b|\d+ ?ms\b"
_SIGNATURE = re.compile(
    r"(?:_|t|ts|cb|cache\w*|hash|time(?:stamp)?|expires|\w*(?:token|nonce)|sig(?:nature)?"
    r"|ref|x-(?:amz|goog)-[\w-]+|policy|key-pair-id|csrf\w*|rand\w*)=.*"
    r"|(?:(?:v|ver|version|rev)=)?(?:\d{9,}|[0-9a-f]{8,})|(?:ver|rev)=.*",
    re.IGNORECASE,
)
"""A parameter that defeats a cache or signs a request, and so is new at each visit."""
_SPELLING = re.compile(r"^https?://(?:www\.)?|/(?:index\.\w+)?$")

LineHistory = Mapping[int, int]
"""For each line that changed lately, a bit for each of the last runs. The latest is the lowest."""


@lru_cache(maxsize=1024)
def line_noise(was: str, now: str, language: str, is_main: bool = True) -> NoiseReason | None:
    """Why the change to this line is no edit, if the line alone shows it."""
    if tokens_in(was) == tokens_in(now):
        return "spelling"
    if max(len(was), len(now)) > MAX_LINE or _cue("ahead", language).search(f"{was} {now}"):
        return None
    is_prose = is_main and (is_sentence(was) or is_sentence(now))
    if is_prose and not _cue("itself", language).match(now):
        return None
    if (items := _items_in(was)) == _items_in(now) and len(items) > 2 and not DIGIT.search(was):
        return "order"
    is_byline = bool(_cue("byline", language).match(now))
    for between in [_BETWEEN_PARTS] + [_BETWEEN_BYLINE_PARTS] * is_byline:
        old, new = (between.split(text.lower()) for text in (was, now))
        parts = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
        if (
            parts
            and len(old) == len(new)
            and all(_is_counter(*p, language, is_main) for p in parts)
        ):
            return "counter"
    return None


def _cue(name: str, language: str) -> re.Pattern[str]:
    return cue_pattern(f"changes.{name}", language)


def _items_in(line: str) -> list[str]:
    """Its one label, and its items in order. In "Monday: open, Friday: shut", each has its own."""
    *labels, rest = _AFTER_LABEL.split(line)
    return [*labels, *sorted(_BETWEEN_ITEMS.split(rest))]


def _is_counter(was: str, now: str, language: str, is_main: bool) -> bool:
    """Whether the whole line is an age, a count of visits or the time of the page's making."""
    age, date = age_pattern(language), date_pattern(language).pattern
    updated, byline, counted, rights = (
        _cue(name, language).pattern for name in ("updated", "byline", "counted", "copyright")
    )
    cues = re.compile(f"{updated}|{byline}")
    beside_age = MAX_IN_BYLINE if cues.search(now) else MAX_BESIDE_AGE
    author = rf"{byline}(?: [^\W\d]\w*){{1,3}} "
    made = rf"{updated}\W{{0,3}}(?:(?!by )\w\w |{author})?(?:{date}|{_TIMING})"
    # Each pattern, whether it applies, and how many other words its line may have.
    rules = (
        (rf"{made}|(?:{date}) ?{updated}", not age.search(was), MAX_IN_BYLINE),
        (age.pattern, True, beside_age),
        (date, age.search(was) and not age.search(now), beside_age),  # An age gives way to it.
        (f"{_CHECKSUM}|{_TIMING}", not is_main, MAX_IN_BYLINE),
        (date, not is_main, 0),
        (ANY_YEAR.pattern, re.search(rights, now), MAX_LINE),
        # From one round number to another, "500 downloads" is a plan's limit.
        (
            rf"(?:{_COUNT}|\bno) ?{counted}|{counted}\W{{1,3}}{_COUNT}(?: times)?",
            _UNROUND.search(f"{was} {now}"),
            MAX_IN_BYLINE if _cue("itself", language).match(now) else 0,
        ),
    )
    most = 0
    for pattern, applies, beside in rules:
        if applies and re.search(pattern, f"{was}\n{now}"):
            was, now, most = (
                re.sub(pattern, "\0", was),
                re.sub(pattern, "\0", now),
                max(most, beside),
            )
    return was == now and len(words_in(cues.sub("", now))) <= most


def leads_elsewhere(was: str, now: str, addresses: Mapping[str, str]) -> bool:
    """`addresses` has today's URL for each page that has moved, and for each alias."""

    def document(url: str) -> tuple[str, list[str]]:
        path, _, query = addresses.get(url, url).partition("?")
        kept = (part for part in query.split("&") if part and not _SIGNATURE.fullmatch(part))
        return _SPELLING.sub("", path), sorted(kept)

    return document(was) != document(now)


def line_keys(where: str, was: str, now: str, is_alike: bool) -> tuple[int, int]:
    """What a changed line was known by in the history, and what it will be known by.

    That is the part of it that stays, so a change to that part is told. A line of which little
    stays, such as a tip of the day, is followed from each wording to the next.
    """
    if FIGURE.sub("", was) == FIGURE.sub("", now) or (is_alike and is_sentence(now)):
        was = now = _unchanged(was, now)
    else:
        where += str(bool(DIGIT.search(was)) == bool(DIGIT.search(now)))
    return crc32(f"{where} {was}".encode()), crc32(f"{where} {now}".encode())


@lru_cache(maxsize=1024)  # A template's line changes alike on every page.
def _unchanged(was: str, now: str) -> str:
    return "\0".join(piece.text for piece in marked_texts(was, now)[1] if not piece.differs)


def varies(history: LineHistory, key: int) -> bool:
    return history.get(key, 0).bit_count() >= MIN_CHANGED


def after_runs(history: LineHistory, runs: int, changed: Mapping[int, int]) -> dict[int, int]:
    """The history so many runs later. `changed` has the old key of each line that changed."""
    later = {key: bits << min(runs, RUNS) for key, bits in history.items()}
    later |= {key: later.get(former, 0) | 1 for key, former in changed.items()}
    return {key: kept for key, bits in later.items() if (kept := bits % (1 << RUNS))}

"""How much an entry of a diff matters, on one scale with new and removed pages."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from hiersum.changes.marks import FIGURE, LINK, is_sentence, words_in
from hiersum.changes.records import BETWEEN_CELLS, AnyDifference, Difference
from hiersum.language.cues import cue_pattern
from hiersum.language.dates import month_names, weekday_names

PRICE, OFFER, PAGE, TERM, NOTABLE = 100, 90, 60, 55, 35
"""A price that moved; an offer that came or went; a page that did; a changed figure, status or
condition; and the least that is more than rewording."""
SENTENCE, LINE, SPELLING = 20, 10, 5
"""A sentence that came, went or was reworded; a shorter line; and a mended word or link."""
MAX_TERM_WORDS = 6
"""Where more words changed with a figure or a "not", the sentence was only written anew."""
SAME_WORD = 0.8
"""The share of their letters by which two words are spellings of one."""
_QUANTITY = re.compile(rf"(?:(?<!\w)[-−<>≤≥] ?)?{FIGURE.pattern} ?[^\W\d]*")


def weight(entry: Difference, language: str = "en") -> int:
    """It is 0 where only the punctuation or the letter case differs."""
    was, now = (LINK.sub("", text or "") for text in (entry.was, entry.now))
    if price := entry.price:
        if is_offer(entry):
            return OFFER + (price.was is None)
        return TERM if None in (price.was, price.now) and is_sentence(now or was) else PRICE
    if not (was and now):
        if not is_sentence(was or now):
            return LINE
        return TERM if cue_pattern("changes.notices", language).search(was or now) else SENTENCE
    old, new = words_in(was, figures=True), words_in(now, figures=True)
    left, come = sorted({*old} - {*new}), sorted({*new} - {*old})
    if _is_moved(was, now) or (
        len(left + come) <= MAX_TERM_WORDS and _is_term(was.lower(), now.lower(), language)
    ):
        return TERM
    if old == new:
        return SPELLING * (LINK.findall(entry.was or "") != LINK.findall(entry.now or ""))
    if left and come and SequenceMatcher(None, " ".join(left), " ".join(come)).ratio() >= SAME_WORD:
        return SPELLING
    return SENTENCE


def is_offer(entry: Difference) -> bool:
    """Whether a line or a cell with a price, as on a plan's card, has come or gone."""
    was, now = (len(text.split(BETWEEN_CELLS)) if text else 0 for text in (entry.was, entry.now))
    came_or_went = entry.price and None in (entry.price.was, entry.price.now) and was != now
    return bool(came_or_went) and not is_sentence(entry.now or entry.was or "")


def _is_term(was: str, now: str, language: str) -> bool:
    """Whether a quantity or a day became another, or a condition or a status came or went."""
    days = month_names(language) | weekday_names(language)
    values = [
        _QUANTITY.findall(text) + [w for w in words_in(text) if w in days] for text in (was, now)
    ]
    cues = (cue_pattern(f"changes.{cue}", language).findall for cue in ("conditions", "stock"))
    is_replaced = len(values[0]) == len(values[1]) and values[0] != values[1]
    return is_replaced or any(find(was) != find(now) for find in cues)


def _is_moved(was: str, now: str) -> bool:
    (left, _, old), (come, _, new) = was.partition(BETWEEN_CELLS), now.partition(BETWEEN_CELLS)
    return was != now and (old or left) == (new or come)


def most_telling(
    diff: Sequence[AnyDifference], most: int, language: str = "en"
) -> list[AnyDifference]:
    """The weightiest entries, in reading order."""
    if len(diff) <= most:
        return list(diff)
    best = sorted(range(len(diff)), key=lambda n: -weight(diff[n], language))[:most]
    return [diff[n] for n in sorted(best)]

"""What pages say beside their subject. A site's own formulas are learnt, in `describe`."""

import re

from hiersum.language.cues import cue_pattern, cues
from hiersum.language.languages import stop_words
from hiersum.language.terms import terms

_NO_BARE_VERB = re.compile(r"(?:ing|ed|ly|[^s]s|day|night|like|side|en|\W|\d|despite|beyond|all)$")
_EPITHET = re.compile(r"\w+ the [A-Z]\w+(?:,| (?:is|was|has|had|\w+ed)\b)")
_ADDRESS = re.compile(r"©|@\w+\.\w")
_SET_OFF = re.compile(r"[^:,]{0,24}?\d\W{0,3}[:.–—-]\s|\s?[:：,!(（\]]|\.\s|\s[-–—]")
"""What follows a label, with or without a date: "Update: ...", "Update 3 May 2024 - ..."."""


def speaks_of_cookies(text: str) -> bool:
    return any(cue.rstrip("*") in text.lower() for cue in cues("quotes.cookies"))


def is_cookie_notice(text: str) -> bool:
    return speaks_of_cookies(text) and bool(cue_pattern("quotes.consent").search(text))


def is_order(text: str, language: str) -> bool:
    """As "Heat the oil" is, and "Heat pumps move heat" and "Alexander the Great" are not."""
    words = re.sub("^(?:Just|Simply|First,?) ", "", text[:60]).split()
    first, second, *_ = *words, "", ""
    first = first.lower()
    is_bare = first not in stop_words("en") and not _NO_BARE_VERB.search(first)
    has_object = second in cues("quotes.objects", language) and not _EPITHET.match(text)
    is_name = words[:1] != [first] and (text[:2].isupper() or second.istitle())
    return (is_bare and has_object) or (first in cues("quotes.orders", language) and not is_name)


def is_aside(text: str, language: str, subject: set[str]) -> bool:
    """Whether it is thanks, a byline, a notice or a call to action.

    A cue made of the terms of the page's `subject` is none: a page on licences speaks of them.
    """
    found = cue_pattern("quotes.asides", language).findall(text)
    label = cue_pattern("quotes.labels", language).match(text)
    return (
        any(not subject.issuperset(terms(cue, language) or [cue]) for cue in found)
        or bool(label and _SET_OFF.match(text, label.end()))
        or bool(_ADDRESS.search(text))
    )

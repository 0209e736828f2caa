"""Sentences, and whether one can be quoted alone."""

import re
from collections.abc import Iterable, Iterator

from hiersum.language.boundaries import split_sentences as split_sentences
from hiersum.language.cues import cue_pattern
from hiersum.language.languages import stop_words
from hiersum.language.terms import UNSPACED, terms
from hiersum.model.units import Sentence

MIN_WORDS = 6
"""Words that make a statement. Fewer, and "Thanks for reading." is quoted."""
MAX_QUOTE = 400
"""Characters of a quotation. More, and lists run together into one; fewer, and legal prose goes."""
FOOTNOTE_MARK = re.compile(r"\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]")
FULL_STOP = re.compile(r"""(?<!\.\.)[.!。！।؟]["'”’»)）」]*$""")
CODE_SIGNS = re.compile(r"[{}<>=|\\_*#$@/\[\]\d]")
IDEOGRAPH = re.compile(f"[{UNSPACED}]")
_OPENING_MARKS = "\"'“«„「¿¡"


def stands_alone(text: str, language: str = "") -> bool:
    return len(text) <= MAX_QUOTE and reads_as_prose(text, language)


def reads_as_prose(text: str, language: str = "") -> bool:
    """Whether this is whole sentences that need nothing before them."""
    text = FOOTNOTE_MARK.sub("", text) if "[" in text else text
    words = text.count(" ") + 1 + (0 if text.isascii() else len(IDEOGRAPH.findall(text)) // 2)
    return (
        words >= MIN_WORDS
        and FULL_STOP.search(text[-8:]) is not None
        and not _dangles(text.lstrip(_OPENING_MARKS), language)
        and text.partition(" ")[0] not in stop_words("en")  # In lower case, it goes on from code.
        and (text[0].isalnum() or text[0] in _OPENING_MARKS)
        and len(CODE_SIGNS.findall(text)) <= len(text) / 8
    )


def _dangles(text: str, language: str) -> bool:
    """Whether it leans on the sentence before. "IT staff" and "Next.js" only look as if they do."""
    if not (cue := cue_pattern("language.dangling", language).match(text)):
        return False
    is_name = re.match(r"[-._(]\w", text[cue.end() :]) or (cue[0].isupper() and not text.isupper())
    return not is_name


def sentences(paragraphs: Iterable[str], url: str, language: str) -> Iterator[Sentence]:
    """The sentences of one page, in reading order."""
    texts = (text for paragraph in paragraphs for text in split_sentences(paragraph, language))
    for position, text in enumerate(texts):
        yield Sentence(
            text, url, tuple(terms(text, language)), position, stands_alone(text, language)
        )

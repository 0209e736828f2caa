"""The phrases of a page that could name its subject."""

import re
from collections.abc import Iterator, Sequence

from hiersum.model.units import Phrase
from hiersum.text.phrases import clauses, is_wordy
from hiersum.text.sentences import IDEOGRAPH
from hiersum.text.terms import terms
from hiersum.text.titles import name_in, without_number

WHOLE_TITLE, IN_TITLE, IN_HEADING, IN_LEAD = 1.0, 0.8, 0.3, 0.4
CUT_SHORT = 0.4
"""A phrase that stops before its run of words does is often an adjective without its noun."""
HEAD_ONLY = 0.8
HEADINGS = 12
MAX_WORDS = 4
JOINERS = frozenset({"and", "of", "und", "et", "de", "e", "y", "di", "の", "と", "的", "和", "与"})
# In running text, only a word after one of these is likely to be a noun.
ARTICLES = frozenset(
    "a an the der die das ein eine le la les un une el los las una o os um uma il".split()  # noqa: SIM905
)
NOT_A_NOUN = re.compile(r"(?:[^e]ed|ly|\b\w|[ぁ-ゖ])$")
KATAKANA, IDEOGRAPHS = re.compile("[ァ-ヺー]{2}"), re.compile("[\u4e00-\u9fff]{2}")
Word = tuple[int, int, tuple[str, ...]]


def mentions(title: str, headings: Sequence[str], lead: str, language: str) -> dict[Phrase, float]:
    found: dict[Phrase, float] = {}
    # A half-translated page is named in the language of its title.
    lead = "" if lead.isascii() and IDEOGRAPH.search(title) else lead
    sources = [(without_number(title), IN_TITLE), (lead, IN_LEAD)]
    sources += [(without_number(heading), IN_HEADING) for heading in headings[:HEADINGS]]
    for text, weight in sources:
        for phrase, share in noun_phrases(text, language, running=text is lead):
            found[phrase] = max(found.get(phrase, 0), weight * share)
    if (name := name_in(title)) and is_wordy(stems := tuple(terms(name, language))):
        found[Phrase(name, stems)] = WHOLE_TITLE
    return found


def noun_phrases(text: str, language: str, running: bool) -> Iterator[tuple[Phrase, float]]:
    """Short runs of words with no stop word but a joining one, and how complete each looks."""
    for clause in clauses(text, language):
        words = [text[start:end].lower() for start, end, _ in clause]
        wordy = [is_wordy(stems) for _, _, stems in clause] + [False]
        for last, (_, end, _) in enumerate(clause):
            if not wordy[last] or NOT_A_NOUN.search(words[last]):
                continue
            if (
                last + 1 < len(clause)
                and wordy[last + 1]
                and splits_word(text, *clause[last : last + 2])
            ):
                continue
            if running and (wordy[last + 1] or not follows_article(words, wordy, last)):
                continue
            share = CUT_SHORT if wordy[last + 1] else 1.0
            stems: tuple[str, ...] = ()
            for first in range(last, max(last - MAX_WORDS, -1), -1):
                if not wordy[first] and words[first] not in JOINERS:
                    break
                stems = clause[first][2] + stems
                if wordy[first] and not (
                    first and wordy[first - 1] and splits_word(text, *clause[first - 1 : first + 1])
                ):
                    opens_run = not (first and wordy[first - 1])
                    yield (
                        Phrase(text[clause[first][0] : end], stems),
                        share * (opens_run or HEAD_ONLY),
                    )


def splits_word(text: str, before: Word, after: Word) -> bool:
    """A dictionary cuts the words that it does not know: in katakana, or into single ideographs."""
    joint = text[before[1] - 1 : after[0] + 1]
    is_single = 1 in (before[1] - before[0], after[1] - after[0])
    return bool(KATAKANA.fullmatch(joint) or (is_single and IDEOGRAPHS.fullmatch(joint)))


def follows_article(words: Sequence[str], wordy: Sequence[bool], last: int) -> bool:
    """Whether the run of words that ends here is the noun phrase in "is a ..." and the like."""
    before = last
    while before >= 0 and wordy[before]:
        before -= 1
    # A run that opens the sentence often ends in its verb.
    return before > 0 and words[before] in ARTICLES

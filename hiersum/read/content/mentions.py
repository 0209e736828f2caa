"""The phrases of a page that could name its subject."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import chain, pairwise

from hiersum.language.languages import stop_words
from hiersum.language.phrases import MAX_WORDS, clauses, is_wordy, month_names, weekday_names
from hiersum.language.sentences import IDEOGRAPH
from hiersum.language.terms import terms, word_spans, words
from hiersum.model.units import Phrase
from hiersum.read.content.titles import name_in, without_number

WHOLE_TITLE, IN_TITLE, IN_HEADING, IN_LEAD = 1.0, 0.8, 0.3, 0.4
"""How likely a phrase is to be the subject, by its place. If the last two are higher, a detail
names the topic; if lower, pages with playful titles get no plain name."""
CUT_SHORT = 0.4
"""A phrase that stops before its run of words does is often an adjective without its noun."""
HEAD_ONLY = 0.8
"""One that starts late has only lost an adjective."""
HEADINGS = 12
"""So many are read. Later ones are of details, and would be held for every page."""
JOINERS = frozenset({"and", "of", "und", "et", "de", "e", "y", "di", "の", "と", "的", "和", "与"})
# In running text, only a word after one of these is likely to be a noun.
ARTICLES = frozenset(
    "a an the der die das ein eine le la les un une el los las una o os um uma il".split()  # noqa: SIM905
)
PARTS_OF_ANY_TEXT = frozenset(
    """appendix contents description example examples introduction notes overview summary use uses
    usage その他 はじめに 概要 简介 概述""".split()  # noqa: SIM905
)
VAGUE_WORDS = frozenset(
    """bit couple day days idea kind lot lots number part people read start thing things time times
    way ways week work works year years ii iii iv cosa cosas vez fois chose
    new good big great best come comes neu neue neuem neuen nouveau bon bonne nuevo nueva nuovo
    我們 他們 自己""".split()  # noqa: SIM905
)
"""Alone, or at the end of a phrase in running text, these name nothing."""
HEADLINE = re.compile(r"""["“«(!?]|\s[-–—|]\s|\d[./-]\d""")
"""Marks of a title that tells of one page, and could head no others."""
NOT_A_NOUN = re.compile(r"(?:[^e]ed|ly|\b\w|[ぁ-ゖ])$")
KATAKANA, IDEOGRAPHS = re.compile("[ァ-ヺー]{2}"), re.compile("[\u4e00-\u9fff]{2}")
COUNTER = re.compile("\\d[\u4e00-\u9fff]$")
"""One ideograph after a number belongs to it, as a year or an age does."""
FILE_NAME = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|pdf|docx?|html?|php|mp[34])\b|\b(?:img|dsc[nf]?|pxl)[-_]?\d{3}",
    re.IGNORECASE,
)
BYLINE = re.compile(r"\s(?:by|por|par|von|door)(?:\s[A-ZÀ-Þ][a-zß-ÿ.'’-]+){2,3}$")
Word = tuple[int, int, tuple[str, ...]]


def mentions(title: str, lead: str, language: str) -> dict[Phrase, float]:
    title = BYLINE.sub("", without_number(title))
    found = [(phrase, IN_TITLE * share) for phrase, share in _noun_phrases(title, language)]
    # A half-translated page is named in the language of its title.
    if IDEOGRAPH.search(lead) or not IDEOGRAPH.search(title):
        running = _noun_phrases(lead, language, running=True)
        found += ((p, IN_LEAD * s) for p, s in running if p.text.split()[-1] not in VAGUE_WORDS)
    name = name_in(title)
    # What ends in a stop word was cut short, and one that ends in a number is one of a series.
    is_complete = name and is_wordy(tuple(terms(name.split()[-1], language)))
    stems = tuple(terms(name, language))
    if is_complete and len(stems) <= MAX_WORDS and not HEADLINE.search(name):
        found.append((Phrase(name, stems), WHOLE_TITLE))
    return _strongest(found, language)


def heading_mentions(headings: Sequence[str], language: str) -> dict[Phrase, float]:
    phrases = (_noun_phrases(without_number(heading), language) for heading in headings[:HEADINGS])
    return _strongest(((phrase, IN_HEADING * share) for phrase, share in chain(*phrases)), language)


def without_site_name(title: str, site_name: str, language: str) -> str:
    """What "Clubs at Old Mill School" is called on the site of Old Mill School."""
    spans, site = list(word_spans(title)), words(site_name.casefold())
    spelt = [title[start:end].casefold() for start, end in spans]
    first, _, size = SequenceMatcher(a=spelt, b=site, autojunk=False).find_longest_match()
    if size < 2:
        return title
    before, after = spans[:first], spans[first + size :]
    while before and not terms(title[slice(*before[-1])], language):
        before.pop()
    # Where nothing sets it off, a piece of the name may be part of another, as a town's is.
    is_set_off = bool(before) and title[before[-1][1] : spans[first][0]].strip() != ""
    if before and (is_set_off or size == len(site)):
        return title[: before[-1][1]]
    return title[after[0][0] :] if after and not first and size == len(site) else title


def _strongest(found: Iterable[tuple[Phrase, float]], language: str) -> dict[Phrase, float]:
    weights = dict(sorted(found, key=lambda mention: mention[1]))
    return {phrase: weight for phrase, weight in weights.items() if _is_subject(phrase, language)}


def _is_subject(phrase: Phrase, language: str) -> bool:
    spelt = words(phrase.text.lower())
    # A name such as "pg_am" loses a part as a stop word, and would stand for all its kin.
    is_whole = len(phrase.terms) > 1 or len(spelt) == 1 or " " in phrase.text
    return (
        is_whole
        and len(phrase.text) > 1
        and phrase.text.lower() not in PARTS_OF_ANY_TEXT
        and phrase.text.lower() not in VAGUE_WORDS
        and not _is_date(spelt, language)
        and not FILE_NAME.search(phrase.text)
    )


def _is_date(spelt: Sequence[str], language: str) -> bool:
    """Whether these words name a month, or nothing but a day."""
    months, others = _calendar_words(language)
    return not months.isdisjoint(spelt) or all(w.isdigit() or w in others for w in spelt)


@cache
def _calendar_words(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """Months, and all words of dates. English too, as many a site's generator knows no other."""
    months = month_names(language) | month_names("en")
    plain = frozenset(word for word in months if len(word) > 2) - stop_words(language)
    return plain, months | weekday_names(language) | weekday_names("en") | set("年月日")


def _noun_phrases(
    text: str, language: str, running: bool = False
) -> Iterator[tuple[Phrase, float]]:
    """Short runs of words with no stop word but a joining one, and how complete each looks."""
    for clause in clauses(text, language):
        lower = [text[start:end].lower() for start, end, _ in clause]
        wordy = [is_wordy(stems) for _, _, stems in clause]
        # Item n is about the gap before word n: whether it lies within a run, or within a word.
        in_run = [False, *(all(pair) for pair in pairwise(wordy)), False]
        in_word = [
            run and _splits_word(text, *clause[n - 1 : n + 1]) for n, run in enumerate(in_run)
        ]
        for last, (_, end, _) in enumerate(clause):
            is_suffix = in_word[last] and len(lower[last]) == 1
            is_noun = wordy[last] and (is_suffix or not NOT_A_NOUN.search(lower[last]))
            if not is_noun or in_word[last + 1]:
                continue
            if running and (in_run[last + 1] or not _follows_article(lower, wordy, last)):
                continue
            share = CUT_SHORT if in_run[last + 1] else 1.0
            stems: tuple[str, ...] = ()
            for first in range(last, max(last - MAX_WORDS, -1), -1):
                if not wordy[first] and lower[first] not in JOINERS:
                    break
                stems = clause[first][2] + stems
                start = clause[first][0]
                if COUNTER.match(text, max(start - 1, 0), clause[first][1]):
                    break
                phrase = Phrase(text[start:end], stems)
                if wordy[first] and not in_run[first]:
                    yield phrase, share
                elif all(wordy[first : last + 1]) and not (
                    in_word[first] or _is_owner(lower[first])
                ):
                    yield phrase, share * HEAD_ONLY


def _is_owner(word: str) -> bool:
    return word.endswith(("'s", "’s"))


def _splits_word(text: str, before: Word, after: Word) -> bool:
    """A dictionary cuts the words that it does not know: in katakana, or into single ideographs."""
    joint = text[before[1] - 1 : after[0] + 1]
    is_single = 1 in (before[1] - before[0], after[1] - after[0])
    return bool(KATAKANA.fullmatch(joint) or (is_single and IDEOGRAPHS.fullmatch(joint)))


def _follows_article(lower: Sequence[str], wordy: Sequence[bool], last: int) -> bool:
    """Whether the run of words that ends here is the noun phrase in "is a ..." and the like."""
    before = last
    while before >= 0 and wordy[before]:
        before -= 1
    # A run that opens the sentence often ends in its verb.
    return before > 0 and lower[before] in ARTICLES

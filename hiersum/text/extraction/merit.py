"""How well a sentence says what its page is about, judged without the rest of the site."""

from collections.abc import Set

from hiersum.model.units import CJK, Sentence
from hiersum.text.extraction.asides import is_aside
from hiersum.text.language.terms import words

FLAW = 0.6
"""What one flaw leaves of a sentence's merit. Higher, and flawed sentences become labels for
their words alone; lower, and a bland one beats an apt one that is a little long."""
GRAVE = 4
"""An aside or a step counts as this many flaws, which puts it behind nearly all else."""
SHORT, LONG = 50, 240
"""Bytes of UTF-8 under which a sentence says little, and characters over which it is a burden."""
MAX_TERM_SHARE = 0.8
"""Prose has stop words. A sentence with more terms than this is a list, or in another language."""
MAX_NUMBER_SHARE = 0.12
"""With more numbers among its words, a sentence is a detail: a date, a price or a result."""

REFERENCES = frozenset(
    """following below above chapter section figure http https dessous dessus unten oben abajo
    ниже выше 以下 上記 如下 下面""".split()  # noqa: SIM905
)
FIRST_PERSON = frozenset(
    "i i'm i've i'll my me ich mein meine je j'ai yo eu я мой 私 僕 我".split()  # noqa: SIM905
)
OPENING_MARKS, CLOSING_MARKS = tuple('"“«„「'), tuple('"”»」!！')


def merit(
    sentence: Sentence, subject: Set[str], is_step: bool = False, is_inset: bool = False
) -> float:
    """From nearly 0 to 1. `subject` holds the terms of its page's title, and its commonest."""
    text = sentence.text
    spelt = words(text.lower().replace("’", "'"))
    flaws = [
        GRAVE * (is_step or is_aside(text, spelt)),
        is_inset,
        subject.isdisjoint(sentence.terms),
        len(text.encode()) < SHORT or len(text) > LONG,
        is_telegraphic(sentence),
        sum(map(str.isdigit, spelt)) > MAX_NUMBER_SHARE * len(spelt),
        text.startswith(OPENING_MARKS) or text.rstrip(".。").endswith(CLOSING_MARKS),
        not REFERENCES.isdisjoint(spelt[2:]),
        not FIRST_PERSON.isdisjoint(spelt),
    ]
    return float(FLAW ** sum(flaws))


def is_telegraphic(sentence: Sentence) -> bool:
    spaces = sentence.text.count(" ")
    return 0 < MAX_TERM_SHARE * spaces < len(sentence.terms) and not CJK.search(sentence.text)

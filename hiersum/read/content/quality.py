"""How well a sentence says what its page is about, judged without the rest of the site."""

from collections.abc import Sequence

from hiersum.language.cues import cues
from hiersum.language.terms import words
from hiersum.model.content import Content
from hiersum.model.units import CJK
from hiersum.read.content.asides import is_aside, is_order

FLAW = 0.6
"""What one flaw leaves of a sentence's quality. Higher, and flawed sentences become labels for
their words alone; lower, and a bland one beats an apt one that is a little long."""
GRAVE = 4
"""An aside or a step counts as this many flaws, which puts it behind nearly all else."""
SHORT, LONG = 50, 240
"""Bytes of UTF-8 under which a sentence says little, and columns over which it is a burden."""
MAX_TERM_SHARE = 0.8
"""Prose has stop words. A sentence with more terms than this is a list, or in another language."""
MAX_NUMBER_SHARE = 0.12
"""With more numbers among its words, a sentence is a detail: a date, a price or a result."""
MAX_NAME_SHARE = 0.8
"""With more of its words in capitals or figures, it is an address or a credit, and no sentence."""
OPENING_MARKS, CLOSING_MARKS = tuple('"“«„「'), tuple('"”»」!！')


def quality(text: str, terms: Sequence[str], page: Content, is_step: bool, is_inset: bool) -> float:
    """From nearly 0 to 1. An inset is an item of a list, or a quotation."""
    spelt, title = words(text.lower().replace("’", "'")), page.title_terms.split()
    # "rsync copies ..." is not careless, and "Mix design is ..." gives no order.
    opens_with_title = bool(terms) and terms[0] in title
    is_command = not opens_with_title and is_order(text, page.language)
    tokens = text.split()
    names = sum(token[0].isupper() or token[0].isdigit() for token in tokens)
    is_address = names > MAX_NAME_SHARE * len(tokens) and not CJK.search(text)
    flaws = [
        GRAVE * (is_step or is_command or is_address or is_aside(text, page.language, set(title))),
        is_inset,
        {*title, *page.top_terms}.isdisjoint(terms),
        len(text.encode()) < SHORT or len(text) + len(CJK.findall(text)) > LONG,
        0 < MAX_TERM_SHARE * text.count(" ") < len(terms) and not CJK.search(text),
        sum(map(str.isdigit, spelt)) > MAX_NUMBER_SHARE * len(spelt),
        text[:1].islower() and not opens_with_title,
        text.startswith(OPENING_MARKS) or text.rstrip(".。").endswith(CLOSING_MARKS),
        not cues("quotes.references", page.language).isdisjoint(spelt[2:]),
        not cues("quotes.personal", page.language).isdisjoint(spelt),
    ]
    return float(FLAW ** sum(flaws))

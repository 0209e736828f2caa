"""The phrases that a site uses for its subjects, and how it spells them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import cast

from hiersum.model.content import Content
from hiersum.model.units import Gist, Phrase

Terms = tuple[str, ...]
Uses = dict[Terms, dict[str, float]]
"""For each phrase, how much each of its spellings is used."""
FORMULAIC = 5
MAX_ACRONYM = 4
PLAIN_WORD = re.compile(r"\b[A-Za-z]+\b", re.ASCII)


def gist(page: Content) -> Gist:
    return cast(Gist, getattr(page, "gist", page))


class Phrasebook:
    def __init__(self, pages: Sequence[Content]) -> None:
        subjects = {phrase for page in pages for phrase in gist(page).mentions}
        headings = Counter(chain.from_iterable(gist(page).heading_mentions for page in pages))
        # "Return value" heads a part of many pages, and is the subject of none.
        self.formulas = {phrase for phrase, n in headings.items() if n >= FORMULAIC} - subjects
        self.uses = self.uses_in(pages)
        # Commands and the like, which even titles begin with a small letter.
        self.uncapitalized = {page.title.partition(" ")[0] for page in pages} - {
            phrase.text.lower() for phrase in subjects if phrase.text.istitle()
        }
        in_titles = Counter(word for page in pages for word in PLAIN_WORD.findall(page.title))
        self.acronyms = {
            word.lower()
            for word, count in in_titles.items()
            if word.isupper() and count > in_titles[word.lower()] + in_titles[word.title()]
        }

    def uses_in(self, pages: Iterable[Content]) -> Uses:
        uses: Uses = defaultdict(dict)
        for page in pages:
            headings: Iterable[tuple[Phrase, float]] = gist(page).heading_mentions.items()
            headings = (mention for mention in headings if mention[0] not in self.formulas)
            for phrase, weight in chain(gist(page).mentions.items(), headings):
                forms = uses[phrase.terms]
                forms[phrase.text] = forms.get(phrase.text, 0) + weight
        return uses

    def spelling(self, terms: Terms, forms: Mapping[str, float]) -> str:
        """The usual one of `forms`, plural if that is common too, and with a capital if it may."""
        text = max(forms, key=forms.__getitem__)
        plurals = (f"{text}s".lower(), f"{text}es".lower(), f"{text[:-1]}ies".lower())
        usual = (form for form, weight in forms.items() if weight >= forms[text] / 3)
        text = next((form for form in usual if form.lower() in plurals), text)
        if text.isupper() and len(text) > MAX_ACRONYM:
            calmer = (form for form in self.uses.get(terms, ()) if form.istitle())
            text = next((form for form in calmer if form.upper() in (text, f"{text}S")), text)
        if text in self.acronyms and len(text) <= MAX_ACRONYM:
            return text.upper()
        first = text.partition(" ")[0]
        if first.isalpha() and first.islower() and first not in self.uncapitalized:
            return text[0].upper() + text[1:]
        return text

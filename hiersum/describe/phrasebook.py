"""The phrases that a site uses for its subjects, and how it spells them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from hiersum.describe.lexicon import Entry
from hiersum.describe.profiles import Profile

Terms = tuple[str, ...]
Uses = dict[Terms, dict[str, float]]
"""For each phrase, how much each of its spellings is used."""
FORMULAIC = 5
"""A heading or an opening that so many pages have is a formula. Lower, and a short series loses
its subject; higher, and a small site's "Return value" names a topic."""
MAX_ACRONYM = 4
"""A longer word in capitals is only shouted, if the site also spells it calmly."""
PLAIN_WORD = re.compile(r"\b[A-Za-z]+\b", re.ASCII)


class Phrasebook:
    def __init__(self, site: Profile) -> None:
        all_highlights, titles = (
            [e.highlights for e in site.entries],
            [e.page.title for e in site.entries],
        )
        subjects = {phrase for highlights in all_highlights for phrase in highlights.mentions}
        headings = Counter(
            chain.from_iterable(highlights.heading_mentions for highlights in all_highlights)
        )
        # "Return value" heads a part of many pages, and is the subject of none.
        self.formulas = {phrase for phrase, n in headings.items() if n >= FORMULAIC} - subjects
        self.uses = self.uses_in(site.entries)
        self.by_feature = {
            site.lexicon.sequence(terms)[0]: terms for terms in self.uses if len(terms) <= 2
        }
        # Commands and the like, which even titles begin with a small letter.
        self.uncapitalized = {title.partition(" ")[0] for title in titles} - {
            phrase.text.lower() for phrase in subjects if phrase.text.istitle()
        }
        in_titles = Counter(word for title in titles for word in PLAIN_WORD.findall(title))
        self.acronyms = {
            word.lower()
            for word, count in in_titles.items()
            if word.isupper() and count > in_titles[word.lower()] + in_titles[word.title()]
        }

    def uses_in(self, entries: Iterable[Entry]) -> Uses:
        uses: Uses = defaultdict(dict)
        for entry in entries:
            headings = (
                m for m in entry.highlights.heading_mentions.items() if m[0] not in self.formulas
            )
            for phrase, weight in chain(entry.highlights.mentions.items(), headings):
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

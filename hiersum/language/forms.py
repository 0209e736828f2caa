"""Which of a phrase's forms could head a shelf, by how a site uses each."""

from collections.abc import Mapping

from hiersum.language.cues import cues, own_cues
from hiersum.language.phrases import Uses

APT = 5
"""A form that suits a heading counts so many times. Lower, and the commonest form always wins."""


def plurals(uses: Mapping[str, Uses], language: str) -> set[str]:
    endings = tuple(own_cues("names.plurals", language))
    return {f for f in _nouns(uses) if f.endswith(endings) and _singulars(f) & uses.keys()}


def noun_form(uses: Mapping[str, Uses], language: str) -> str:
    """A plural or, where no ending is known, the form without one: "Buch", not "Buches"."""
    apt = plurals(uses, language) | cues("names.subjects", language).intersection(uses)
    if not (own_cues("names.plurals", language) or own_cues("names.objects", language)):
        apt |= {f for f in _nouns(uses) if any(other.startswith(f) for other in uses.keys() - {f})}
    return max(uses, key=lambda form: _as_noun(uses[form]) * (APT if form in apt else 1))


def nominative(noun: str, uses: Mapping[str, Uses], language: str) -> str:
    """In a language with cases, the form that is much used, but seldom after a preposition."""
    if not (endings := tuple(own_cues("names.objects", language))):
        return noun
    # A much longer form is another word of the same stem, such as a verb.
    most = len(noun) + len(noun.split())
    forms = [form for form in uses if len(form) <= most and not form.endswith(endings)] or [noun]
    return max(forms, key=lambda form: (uses[form].text + uses[form].title) / (1 + uses[form].noun))


def _nouns(uses: Mapping[str, Uses]) -> list[str]:
    return [form for form in uses if uses[form].noun + uses[form].title]  # Not "identifies".


def _singulars(form: str) -> set[str]:
    return {form[:-1], form[:-2], f"{form[:-3]}y"}


def _as_noun(uses: Uses) -> float:
    return uses.noun + uses.title / 2 + (uses.opening + uses.text) / 20

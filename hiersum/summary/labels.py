"""The sentences that speak best for a topic."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import chain
from math import sqrt

import numpy as np

from hiersum.model.content import Content
from hiersum.model.units import CJK, Sentence, is_stub
from hiersum.summary.profiles import Profile
from hiersum.vectors import Floats

LIKELIEST, OTHERS = 10, 100
USUAL_TERMS, LONG = 12, 240
HUB_BONUS = 2.0
LATER = 0.5
FLAW = 0.6
POOL, PARTS, SENTENCES = 10, 6, 4
REFERENCE = re.compile(
    r"(?:Chapter|Section|Table|Figure|[第図表]) ?[A-Z]?[.\d]*\d|\b(?:following|below|above)\b"
)
LEGAL = re.compile("licen[cs]|lizenz|copyright|©|ライセンス|許諾|著作|许可|版权", re.IGNORECASE)
DEFINITION = re.compile(r"(?:\S+ ){1,3}(?:is|are) (?:an?|the) |\S+ ?と?は")


def ranked_leads(profile: Profile, subject: Set[str], hubs: Mapping[str, float]) -> list[Sentence]:
    """Opening sentences by their cosine with the topic's centroid, overviews favoured.

    In a broad topic the nearest sentence is often a stray detail. A hub page says more, by the
    share of the topic that it heads. So do pages and sentences that open with the `subject`, the
    terms of the topic's name.
    """

    def standing(page: Content) -> float:
        heading = HUB_BONUS * sqrt(hubs.get(page.url, 0))
        return 1 + heading + about(page.title_terms.split(), subject)

    pages = sorted(profile.pages, key=standing, reverse=True)
    pages = pages[:LIKELIEST] + pages[LIKELIEST :: 1 + len(pages) // OTHERS]
    leads = [lead for page in pages for lead in page.leads]
    favour = [
        standing(page) * quality(lead, subject) / (1 + rank) ** LATER
        for page in pages
        for rank, lead in enumerate(page.leads)
    ]
    near = nearness(leads, profile)
    scores = (near + near.max() / 3) * favour
    order = [leads[number] for number in np.argsort(-scores.round(9), kind="stable")]
    return sorted(order, key=lambda lead: unfitness(lead, profile.language))


def unsaid(ranked: Sequence[Sentence], said: Sequence[str]) -> Sentence:
    """The best that is no ancestor's label. A fragment serves only to avoid the parent's."""
    return min(ranked, key=lambda s: (s.text in said[-1:], not s.stands_alone, s.text in said))


def about(terms: Sequence[str], subject: Set[str]) -> float:
    return sum(term in subject for term in terms) / len(terms) if terms else 0


def nearness(leads: Sequence[Sentence], profile: Profile) -> Floats:
    columns = [profile.columns(lead.terms) for lead in leads]
    lengths = np.array(list(map(len, columns)))
    weights = profile.weights(list(chain.from_iterable(columns)))
    sums = np.bincount(np.repeat(np.arange(len(leads)), lengths), weights, len(leads))
    near: Floats = sums / np.sqrt(lengths.clip(min=USUAL_TERMS))
    return near


def quality(lead: Sentence, subject: Set[str]) -> float:
    text = lead.text
    opening = about(lead.terms[:2], subject) * (2 if DEFINITION.match(text) else 1)
    is_telegraphic = 0 < 0.8 * text.count(" ") < len(lead.terms) and not CJK.search(text)
    flaws = (len(text) > LONG) + bool(REFERENCE.search(text)) + is_telegraphic
    # A home page often opens with its licence.
    return (1 + opening) * FLAW ** (flaws + 2 * bool(LEGAL.search(text)))


def unfitness(lead: Sentence, language: str) -> tuple[bool, bool, bool]:
    """What puts a sentence behind all others: worst a fragment, then an untranslated one."""
    is_untranslated = language in ("ja", "zh") and not CJK.search(lead.text)
    return not lead.stands_alone, is_stub(lead.text), is_untranslated


def summary_pool(
    ranked: Sequence[Sentence], parts: Sequence[Sentence], language: str
) -> list[Sentence]:
    """What a summary may draw on: the labels of a topic's largest parts, or its best sentences."""
    fittest = unfitness(ranked[0], language)
    labels = [label for label in parts if unfitness(label, language) <= fittest][:PARTS]
    others = [
        lead
        for lead in ranked[:POOL]
        if unfitness(lead, language) <= fittest and lead not in labels
    ]
    return labels + others[: max(0, SENTENCES - len(labels)) if labels else POOL]

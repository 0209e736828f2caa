"""The sentences that speak best for a topic."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np

from hiersum.describe.hubs import is_teaser
from hiersum.describe.lexicon import Entry
from hiersum.describe.phrasebook import Phrasebook
from hiersum.describe.profiles import Profile
from hiersum.model.content import Content
from hiersum.model.tree import Quote
from hiersum.model.units import CJK, Sentence, is_stub
from hiersum.vectors import Floats

LIKELIEST, OTHERS = 10, 30
"""Sentences are taken from so many pages with the aptest titles, and a spread of so many others.
More cost time, and give a stray detail more chances."""
USUAL_TERMS = 12
"""A shorter sentence gains nothing by it. Lower, and a bare phrase is nearest to the centroid."""
HUB_BONUS = 2.0
"""For the hub of a part, by that part's share. Higher, and one part speaks for the whole."""
MIN_MERIT = 0.2
"""A sentence of less is an aside, or has many flaws. It comes after the others, even a hub's."""
OVERVIEW_BONUS = 3.0
"""For what a hub says of itself. Lower, and a detail with more of the topic's words beats it."""
OUT_OF_PLACE = 0.5
"""What is left of a formula's worth, or of that of "This chapter ..." where it heads no topic."""
MIN_HEADLINE = 3
"""Words of a home page's title that can be a label. Fewer, and "Latest articles" is one."""
DEFINITION = re.compile(
    r"(?:\S+ ){1,4}(?:is|are|es|est|ist|é|è) (?:an?|the|una?|une|eine?|uma?|el|l[ae]) "
    r"|(?:\S+ ){1,4}(?:— |- )?это |\S+ ?と?は|[^，。]{2,20}是一"
)


class Unfitness(NamedTuple):
    """What puts a sentence behind all others, the worst first."""

    is_stub: bool
    is_aside: bool
    is_fragment: bool
    is_foreign: bool


class Lead(NamedTuple):
    sentence: Sentence
    unfitness: Unfitness
    is_own: bool
    """Whether it is from a page that speaks for the topic."""


def ranked_leads(
    profile: Profile,
    subject: Set[str],
    overview_pages: Sequence[str],
    hubs: Mapping[str, float],
    phrasebook: Phrasebook,
) -> list[Lead]:
    """What its `overview_pages` say, and then the opening sentences nearest to its centroid.

    In a broad topic the nearest is often a stray detail. So `hubs` are favoured, by the share of
    the topic that each heads, and so is all that is about the `subject`, the terms of its name.
    """

    def standing(entry: Entry) -> float:
        heading = HUB_BONUS * sqrt(hubs.get(entry.page.url, 0))
        return 1 + heading + _about(entry.page.title_terms.split(), subject)

    heads = dict.fromkeys([*overview_pages, *hubs])
    others = [entry for entry in profile.entries if entry.page.url not in heads]
    others.sort(key=standing, reverse=True)
    spread = others[LIKELIEST :: 1 + len(others) // OTHERS]
    leads, favour = [], []
    for entry in (*map(profile.lexicon.entry, heads), *others[:LIKELIEST], *spread):
        speaks, weight = entry.page.url in overview_pages, standing(entry)
        for sentence in entry.highlights.leads:
            is_own = speaks and not is_teaser(sentence, profile.lexicon.pages)
            leads.append(Lead(sentence, _unfitness(sentence, profile, is_own), is_own))
            if speaks:
                place = weight * OVERVIEW_BONUS if is_own and sentence.role != "text" else 1
            else:
                misfits = (sentence.role == "overview") + phrasebook.is_formulaic(sentence.text)
                place = weight * OUT_OF_PLACE**misfits
            favour.append(place * sentence.merit * _aptness(sentence, subject))
    near = _nearness([lead.sentence for lead in leads], profile)
    scores = (near + (near.max() / 3 or 1)) * favour
    order = [leads[number] for number in np.argsort(-scores.round(9), kind="stable")]
    return sorted(order, key=lambda lead: (lead.unfitness, not lead.is_own))


def for_the_site(ranked: list[Lead], pages: Mapping[str, Content]) -> list[Lead]:
    """Where a blog says nothing of itself, its home page's headline says more than any one post."""
    if ranked[0].is_own or not pages[ranked[0].sentence.url].metadata.published:
        return ranked
    for lead in ranked:
        text, page = lead.sentence.text, pages[lead.sentence.url]
        if lead.is_own and text == page.title and len(text.split()) >= MIN_HEADLINE:
            return [lead._replace(unfitness=ranked[0].unfitness), *ranked]
    return ranked


def leads_of(quotes: Iterable[Quote], profile: Profile) -> list[Lead]:
    """The labels of a topic's parts, as its own leads."""
    return [
        Lead(sentence, _unfitness(sentence, profile), is_own=False)
        for quote in quotes
        for sentence in profile.lexicon.pages[quote.url].highlights.leads
        if sentence.text == quote.text
    ]


def _about(terms: Sequence[str], subject: Set[str]) -> float:
    return sum(map(subject.__contains__, terms)) / len(terms) if terms else 0


def _aptness(sentence: Sentence, subject: Set[str]) -> float:
    """More if it names the subject, more again if it opens with it, and most if it defines it."""
    if subject.isdisjoint(sentence.terms):
        return 1
    opening = _about(sentence.terms[:2], subject) * (2 if DEFINITION.match(sentence.text) else 1)
    return 1 + opening + len(subject & set(sentence.terms)) / len(subject) / 2


def _nearness(sentences: Sequence[Sentence], profile: Profile) -> Floats:
    distinct = [dict.fromkeys(sentence.terms) for sentence in sentences]
    lengths = np.array(list(map(len, distinct)))
    weights = profile.weights(profile.lexicon.terms(chain.from_iterable(distinct)))
    sums = np.bincount(np.repeat(np.arange(len(sentences)), lengths), weights, len(sentences))
    near: Floats = sums / np.sqrt(lengths.clip(min=USUAL_TERMS))
    return near


def _unfitness(sentence: Sentence, profile: Profile, is_own: bool = False) -> Unfitness:
    # Half-translated pages mix their languages, which only the script gives away.
    if profile.language in ("ja", "zh"):
        is_foreign = not CJK.search(sentence.text)
    else:
        is_foreign = profile.lexicon.pages[sentence.url].language != profile.text_language
    is_whole = sentence.stands_alone or (is_own and sentence.role == "overview")
    return Unfitness(is_stub(sentence.text), sentence.merit < MIN_MERIT, not is_whole, is_foreign)


def label(ranked: Sequence[Lead], barred: Set[str], said: Set[str]) -> Sentence:
    """The best that no ancestor has `said`. A less fit one serves only to avoid the `barred`."""
    best = min(
        ranked, key=lambda x: (x.sentence.text in barred, x.unfitness, x.sentence.text in said)
    )
    return best.sentence

"""The sentences that speak best for a topic."""

from collections.abc import Sequence, Set
from itertools import chain

import numpy as np

from hiersum.model.units import Sentence
from hiersum.summary.profiles import Profile

MAX_PAGES = 150
MIN_LETTERS = 12
USUAL_TERMS = 12
HUB_BONUS = 3.0
LATER = 0.5


def ranked_leads(profile: Profile, hubs: Set[str]) -> list[Sentence]:
    """Opening sentences by their cosine with the topic's centroid, the earliest favoured.

    In a broad topic the nearest sentence is often a stray detail, so a hub page's comes first.
    """
    step = 1 + len(profile.pages) // MAX_PAGES
    pages = [p for number, p in enumerate(profile.pages) if number % step == 0 or p.url in hubs]
    leads = [(rank, lead) for page in pages for rank, lead in enumerate(page.leads)]
    columns = [profile.columns(lead.terms) for _, lead in leads]
    lengths = np.array(list(map(len, columns)))
    weights = profile.weights(list(chain.from_iterable(columns)))
    sums = np.bincount(np.repeat(np.arange(len(leads)), lengths), weights, len(leads))
    favour = [(HUB_BONUS if lead.url in hubs else 1) / (1 + rank) ** LATER for rank, lead in leads]
    scores = sums / np.sqrt(lengths.clip(min=USUAL_TERMS)) * favour
    order = [leads[number][1] for number in np.argsort(-scores.round(9), kind="stable")]
    return sorted(order, key=lambda lead: (not lead.stands_alone, not is_long_enough(lead)))


def is_long_enough(lead: Sentence) -> bool:
    return sum(map(str.isalpha, lead.text)) >= MIN_LETTERS


def summary_pool(
    ranked: Sequence[Sentence], parts: Sequence[Sentence], size: int = 12
) -> list[Sentence]:
    """What a summary may draw on: the best sentences of the topic, and the labels of its parts."""
    pool = list(dict.fromkeys([*ranked[: max(size - len(parts), 3)], *parts]))
    return (
        [lead for lead in pool if lead.stands_alone] or list(filter(is_long_enough, pool)) or pool
    )

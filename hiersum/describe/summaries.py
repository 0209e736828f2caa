"""A topic's summary: a few sentences that add to its label, and to each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hiersum.describe.selection import PADDING
from hiersum.model.tree import Quote
from hiersum.model.units import Sentence
from hiersum.vectors import Floats

MAX_SENTENCES = 4
"""More, and a summary is no longer read at a glance."""
MIN_OWN_QUALITY = 0.45
"""What a hub says with less comes after its parts' labels. Lower, and an anecdote comes first."""
REPEATED_TERMS, REPEATED_MEANING = 0.5, 0.75
"""The share of its terms, or the cosine, that makes a sentence a repeat. Higher, and half a summary
says one thing; lower, and a narrow topic has nothing left to say."""


class Flaws(NamedTuple):
    """What puts a sentence behind all others, the worst first."""

    is_stub: bool
    is_aside: bool
    is_fragment: bool
    is_foreign: bool
    is_hidden: bool


class Offer(NamedTuple):
    """A sentence that a topic could be quoted by."""

    sentence: Sentence
    flaws: Flaws
    is_own: bool
    """Whether it speaks for the topic, and not just for its page."""
    vector: Floats


def summary(
    label: Offer,
    offers: Sequence[Offer],
    parts: Sequence[Quote],
    medoids: Sequence[str],
    pages: int,
) -> tuple[Quote, ...]:
    """More of what its hubs say, then its parts' labels or its medoids' best, then others'."""
    length = min(MAX_SENTENCES, max(len(parts), 3 if pages > 3 else 2))
    others = [offer for offer in offers if offer.sentence.text != label.sentence.text] or offers
    fit = [offer for offer in others if offer.flaws == others[0].flaws]
    own = [offer for offer in fit if offer.is_own and offer.sentence.quality >= MIN_OWN_QUALITY]
    # One hub leaves room for the parts. With an "about" page, a site can speak for itself.
    room = length - 1 if len({offer.sentence.url for offer in offers if offer.is_own}) > 1 else 1
    labels = [offer for part in parts for offer in fit if offer.sentence.text == part.text]
    best: dict[str, Offer] = {}
    for offer in fit:
        best.setdefault(offer.sentence.url, offer)
    urls = [url for url in (*medoids, *best) if url in best and url != label.sentence.url]
    pool = [*own[:room], *labels, *map(best.__getitem__, urls), *fit]
    chosen = _unrepeated(pool, [label], length)
    if len(chosen) < 2:  # Rather than have one sentence, a summary may come close to the label.
        chosen = _unrepeated(pool, [], length)
    return tuple(offer.sentence.quote() for offer in chosen)


def _unrepeated(pool: Iterable[Offer], said: Sequence[Offer], length: int) -> list[Offer]:
    chosen: list[Offer] = []
    for offer in pool:
        if len(chosen) < length and not any(_repeats(offer, old) for old in (*said, *chosen)):
            chosen.append(offer)
    return chosen


def _repeats(new: Offer, old: Offer) -> bool:
    ours, theirs = ({*offer.sentence.terms} or {offer.sentence.text} for offer in (new, old))
    is_reworded = len(ours & theirs) >= REPEATED_TERMS * min(len(ours), PADDING * len(theirs))
    return is_reworded or float(new.vector @ old.vector) >= REPEATED_MEANING

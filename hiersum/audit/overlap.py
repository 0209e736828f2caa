"""Pages that are no copies but cover the same ground, and could be merged."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from hiersum.audit.similarity import Similarity
from hiersum.model.content import Content

MIN_COSINE = 0.4
"""Lower, and two pages on one subject are reported; higher, and only rewordings."""
SERIES, MIN_LEAD = 3, 0.2
"""A pair must be closer by this lead than either is to its third neighbour. Otherwise it is part of
a series, as a product's sizes are."""
MAX_RATIO = 3
"""How much more often a page may use a word of its title than the other does."""
MIN_SHARED = 0.35
"""Of a page's words, in the other. The cosine leaves out those that no other page has."""
MIN_WORDS = 100
"""Shorter pages are mostly a form filled in, and alike for that reason."""


def overlapping(similarity: Similarity) -> Iterator[tuple[Content, Content]]:
    pages, neighbours = similarity.pages, similarity.neighbours.tocoo()
    rows = np.split(similarity.neighbours.data, similarity.neighbours.indptr[1:-1])
    close = (neighbours.data >= MIN_COSINE) & (neighbours.row < neighbours.col)
    for *pair, cosine in zip(
        *(a[close] for a in (*neighbours.coords, neighbours.data)), strict=True
    ):
        is_series = any((rows[n] > cosine - MIN_LEAD).sum() >= SERIES for n in pair)
        one, other = (pages[n] for n in pair)
        if not (is_series or _stands_apart(one, other) or _stands_apart(other, one)):
            yield one, other


def _stands_apart(page: Content, other: Content) -> bool:
    """Whether it cites the other, or is about something that the other hardly names."""
    if page.words < MIN_WORDS or page.language != other.language or other.url in page.text_links:
        return True
    numbers, theirs = (set(re.findall(r"\d+", each.title)) for each in (page, other))
    uses, their_uses = Counter(page.terms.split()), Counter(other.terms.split())
    slighted = (uses[term] > 1 + MAX_RATIO * their_uses[term] for term in page.title_terms.split())
    shared = sum(count for term, count in uses.items() if term in their_uses)
    return bool(theirs and numbers - theirs) or any(slighted) or shared < MIN_SHARED * uses.total()

"""Sub-events as people mark them: runs of sentences, matched from page to page."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster
from scipy.sparse import csr_array, eye_array

from hiersum.describe.dendrogram import agglomerate
from hiersum.describe.sampling import nearest, sample
from hiersum.model.units import Sentence
from hiersum.vectors import TIE, Floats, Indices, Sparse, unit_rows

NEIGHBOUR = 0.3
"""The share of a sentence's terms that it lends to the next one on each side."""
SAME_PAGE = 0.6
"""Sentences of one page are alike in part because one person wrote them."""
OPENING, OPENING_DECAY = 0.5, 0.8
"""How alike two openings are for their place alone, and how fast that fades down the page. Higher,
and all early sentences are one sub-event; lower, and the main event falls apart."""
SAME_DEPTH = 0.2
"""The same for any two sentences at like depths. Higher, and place counts for more than words."""
ABOVE_CHANCE = 1.2
"""A sub-event's parts are this many times as alike as the average pair of sentences."""


def find_subevents(sentences: Sequence[Sentence], vectors: Sparse, cohesive: float) -> Indices:
    """Each sentence's sub-event, by average linkage. A page's sentences come in reading order."""
    if len(sentences) < 3:
        return np.zeros(len(sentences), int)
    pages = page_numbers(sentences)
    positions = np.array([sentence.position for sentence in sentences])
    blended = _with_neighbours(vectors, pages, positions)
    chosen = sample(len(sentences))
    alike = (blended[chosen] @ blended[chosen].T).toarray()
    alike[pages[chosen, None] == pages[chosen]] *= SAME_PAGE
    alike += cohesive * _alike_in_place(positions[chosen])
    alike /= alike.max() or 1
    chance = (alike.sum() - alike.trace()) / (alike.size - len(alike))
    cut = max(TIE, 1 - ABOVE_CHANCE * chance - TIE)
    labels: Indices = fcluster(agglomerate(alike, "average"), cut, "distance") - 1
    return labels if len(chosen) == len(sentences) else labels[nearest(blended, blended[chosen])]


def _with_neighbours(vectors: Sparse, pages: Indices, positions: Indices) -> Sparse:
    """One sentence has too few words to tell its subject; those around it have more."""
    count = len(pages)
    shares = (pages[1:] == pages[:-1]) * NEIGHBOUR ** np.abs(np.diff(positions))
    following = csr_array((shares, (range(count - 1), range(1, count))), shape=(count, count))
    reach = following + following @ following
    return unit_rows((eye_array(count, format="csr") + reach + reach.T) @ vectors)


def cohesion(sentences: Sequence[Sentence], vectors: Sparse) -> float:
    """How far the pages tell one story: the mean cosine between two of them."""
    whole = unit_rows(sums(vectors, page_numbers(sentences)))
    total, count = whole.sum(axis=0), whole.shape[0]
    return float(total @ total - whole.data @ whole.data) / max(1, count * (count - 1))


def _alike_in_place(positions: Indices) -> Floats:
    """Tellings of one story all open with its main event, and go on in much the same order."""
    earlier, later = np.minimum.outer(positions, positions), np.maximum.outer(positions, positions)
    alike: Floats = OPENING * OPENING_DECAY**later + SAME_DEPTH * (1 + earlier) / (1 + later)
    return alike


def page_numbers(sentences: Sequence[Sentence]) -> Indices:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(sentence.url, len(numbers)) for sentence in sentences])


def sums(rows: Sparse, groups: Indices) -> Sparse:
    """A row for each group: the sum of its members."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups))))) @ rows

"""Pages whose words and links belong in another topic than the one their authors gave them."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hiersum.audit.similarity import BLOCK, Similarity
from hiersum.language.terms import terms
from hiersum.model.content import Content
from hiersum.vectors import Floats, Indices, Sparse, scale_rows

WEIGHTS = {"own fit": -30, "own share": -8, "other fit": 8, "other votes": 2, "section": -2.5}
THRESHOLD = 0.95
"""Of the weighted sum. Both are fitted on five sites, to tell posts that were put in a wrong
category from the rest. A section is often made by form, as a reference is, and needs more proof."""
MAX_OWN_VOTES = 0.3
"""A page with a larger share of its neighbours in its own category is not examined further."""
FEW, MAX_SHARE = 5, 0.4
"""A category with more misfiled pages than both has no subject, as "Editor's picks" has none."""


class Category(NamedTuple):
    """A category or a section: what the authors put together."""

    name: str
    pages: Set[str]
    topic_id: str | None
    is_section: bool = False


def misfiled(
    similarity: Similarity, categories: Sequence[Category]
) -> Iterator[tuple[Content, list[Category], Category]]:
    """Each such page, with its own categories and the one that it belongs in."""
    found = list(_suspects(similarity, categories))
    counts = Counter(number for _, own, _ in found for number in own)
    for row, own, other in found:
        page, theirs = similarity.pages[row], [categories[n] for n in own]
        is_rare = all(counts[n] <= max(FEW, MAX_SHARE * len(categories[n].pages)) for n in own)
        if is_rare and not any(_is_in_title(each.name, page) for each in theirs):
            yield page, theirs, categories[other]


def _is_in_title(name: str, page: Content) -> bool:
    words = set(terms(name, page.language))
    return bool(words) and words.issubset(page.title_terms.split())


def _suspects(
    similarity: Similarity, categories: Sequence[Category]
) -> Iterator[tuple[int, Indices, int]]:
    """By their numbers: each page that fits another category better, its own, and that one.

    A fit is the page's cosine with a category. Votes are the share of its neighbours in it. A
    category with a large share of the site is broad, so that its pages fit it less.
    """
    row = {page.url: number for number, page in enumerate(similarity.pages)}
    cells = [(row[u], n) for n, each in enumerate(categories) for u in each.pages if u in row]
    if not cells:
        return
    filed = csr_array((np.ones(len(cells)), np.transpose(cells)), (len(row), len(categories)))
    is_filed = np.diff(filed.indptr) > 0
    weights = similarity.neighbours.power(2)
    votes = scale_rows(weights @ filed, 1 / (weights @ is_filed).clip(min=1e-9))
    own_votes = votes.multiply(filed).max(axis=1).toarray()
    unlike = np.flatnonzero(is_filed & (own_votes < MAX_OWN_VOTES))
    shares = filed.sum(axis=0) / len(row)
    has_topic = np.array([each.topic_id is not None for each in categories])
    is_section = np.array([each.is_section for each in categories])
    for start in range(0, len(unlike), BLOCK):
        rows = unlike[start : start + BLOCK]
        fits, own = _fits(similarity.vectors, filed, rows), filed[rows].toarray() > 0
        pulls = WEIGHTS["other fit"] * fits + WEIGHTS["other votes"] * votes[rows].toarray()
        pulls[own | ~has_topic] = -np.inf
        features = {"own fit": fits, "own share": shares, "section": is_section}
        scores = pulls.max(axis=1)
        for name, values in features.items():
            scores += WEIGHTS[name] * np.where(own, values, -1).max(axis=1)
        for n in np.flatnonzero(scores > THRESHOLD):
            yield rows[n], np.flatnonzero(own[n]), pulls[n].argmax()


def _fits(vectors: Sparse, filed: Sparse, rows: Indices) -> Floats:
    """The products of these pages with each category's direction from the site's centre.

    A page is left out of its own categories. The sums are expanded so that the rows stay sparse.
    """
    centre, sums, sizes = vectors.mean(axis=0), filed.T @ vectors, filed.sum(axis=0)
    pages, own, square = vectors[rows], filed[rows].toarray(), centre @ centre
    page_shift, sum_shift = (pages @ centre - square)[:, None], sums @ centre
    products = (pages @ sums.T).toarray() - sizes * page_shift - sum_shift
    itself = pages.power(2).sum(axis=1)[:, None] - 2 * page_shift - square
    lengths = sums.power(2).sum(axis=1) - 2 * sizes * sum_shift + sizes**2 * square
    lengths = lengths - own * (2 * products - itself)
    fits: Floats = (products - own * itself) / np.sqrt(lengths.clip(min=1e-3))
    return fits

"""Near-duplicates: print views, and versions of one page."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.vectors import Indices, Sparse, count_matrix, document_frequency, unit_rows

SHARED = 0.85
"""The cosine of near-duplicates' MinHashes. Lower joins a series' pages; higher misses copies."""
PAIRS_AT_ONCE = 50_000
"""Fewer, and SciPy's overhead takes the time; more, and they take the memory."""


def originals(pages: Sequence[Content], graph: LinkGraph) -> dict[str, str]:
    """For each near-duplicate, the page that stands for it: the most linked to, or the shortest."""
    minhashes = unit_rows(count_matrix((page.minhash for page in pages), np.float32)[0])
    pairs = _candidates(minhashes)
    runs = np.array_split(pairs, 1 + len(pairs) // PAIRS_AT_ONCE)
    cosines = [(minhashes[run[:, 0]] * minhashes[run[:, 1]]).sum(axis=1) for run in runs]
    if not len(alike := pairs[np.concatenate(cosines) >= SHARED]):
        return {}
    edges = csr_array((np.ones(len(alike)), alike.T), shape=(len(pages), len(pages)))
    families = connected_components(edges, directed=False)[1].tolist()
    family = {pages[number].url: families[number] for number in np.unique(alike).tolist()}
    best_last = sorted(family, key=lambda url: (-graph.links_in[url], len(url), url), reverse=True)
    best = {family[url]: url for url in best_last}
    return {url: best[number] for url, number in family.items() if url != best[number]}


def _candidates(minhashes: Sparse) -> Indices:
    """Pairs that share one of their rarest hashes, as near-duplicates do (Bayardo et al., 2007).

    Of the pages that share a hash, each is paired with the next alone, so the pairs are few.
    """
    sizes, hashes = np.diff(minhashes.indptr), minhashes.indices
    rows = np.repeat(np.arange(len(sizes)), sizes)
    hashes = hashes[np.lexsort((hashes, document_frequency(minhashes)[hashes], rows))]
    is_rare = np.arange(len(rows)) - minhashes.indptr[rows] <= (1 - SHARED**2) * sizes[rows]
    order = np.argsort(hashes[is_rare], kind="stable")
    rows, hashes = rows[is_rare][order], hashes[is_rare][order]
    follows = hashes[1:] == hashes[:-1]
    return np.unique(np.column_stack([rows[:-1][follows], rows[1:][follows]]), axis=0)

"""Combination clustering (Takahashi, Miura and Shioya, section 3.1)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from hiersum.errors import HiersumError
from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.topics.neighbours import runs
from hiersum.vectors import Sparse, count_matrix, document_frequency, tf_idf, unit_rows

MAX_PAGES = 10_000
"""Complete linkage needs the distance of every pair: 400 MB at this size."""


@dataclass(frozen=True)
class Combination:
    clusters: list[list[str]]
    discarded: list[str]
    notes: tuple[str, ...] = ()


def combination_clustering(
    pages: Sequence[Content], graph: LinkGraph, link_threshold: float, text_threshold: float
) -> Combination:
    if len(pages) > MAX_PAGES:
        raise HiersumError(f"The paper's method takes at most {MAX_PAGES:,} pages; use 'fused'.")
    urls = [page.url for page in pages]
    by_links = clusters(link_vectors(graph, urls), link_threshold)
    counts, _ = count_matrix(page.terms.split() for page in pages)
    by_text = clusters(tf_idf(counts), text_threshold)
    notes: tuple[str, ...] = ()
    if len(set(by_links)) == len(urls):
        by_links, notes = by_text, ("LINK clustering found no cluster, so VSM was used alone.",)
    kept, discarded = _intersection(urls, by_links, by_text)
    return Combination(kept, discarded, notes)


def link_vectors(graph: LinkGraph, urls: Sequence[str]) -> Sparse:
    """Each page's targets, those outside the site too, weighted so that menus fade."""
    counts = graph.out_links[graph.rows(urls)].astype(float)
    return tf_idf(counts[:, document_frequency(counts) < max(len(urls), 2)])


def complete_linkage(vectors: Sparse) -> np.ndarray:
    """SciPy's linkage matrix, with 1 less the cosine as the distance."""
    rows = unit_rows(vectors)
    distances = [
        1 - cosines[number + 1 :]
        for run in runs(rows.shape[0], rows.shape[0])
        for number, cosines in enumerate((rows[run] @ rows.T).toarray(), run.start)
    ]
    return np.asarray(linkage(np.concatenate(distances).clip(min=0), "complete"))


def clusters(vectors: Sparse, threshold: float) -> list[int]:
    """A label for each row. In a cluster, every pair has a cosine of at least `threshold`."""
    if vectors.shape[0] < 2:
        return [0] * vectors.shape[0]
    return list(fcluster(complete_linkage(vectors), 1 - threshold, "distance"))


def _intersection(
    urls: Sequence[str], by_links: Sequence[int], by_text: Sequence[int]
) -> tuple[list[list[str]], list[str]]:
    """The sets of pages that share both labels, and the pages that are alone in theirs."""
    cells = defaultdict(list)
    for url, *labels in zip(urls, by_links, by_text, strict=True):
        cells[tuple(labels)].append(url)
    alone = [cell[0] for cell in cells.values() if len(cell) == 1]
    return [cell for cell in cells.values() if len(cell) > 1], alone

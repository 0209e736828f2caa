"""The methods of "Sub-event based multi-document summarization" (ACL Anthology W03-0502)."""

from collections.abc import Sequence

import numpy as np

from hiersum.describe.extract import Ranking
from hiersum.describe.selection import RedundancyFilter, in_turns, products, ranked
from hiersum.describe.subevents import page_numbers, sums
from hiersum.model.units import Sentence
from hiersum.options import DigestOptions, Weights
from hiersum.vectors import (
    Floats,
    Sparse,
    centrality,
    count_matrix,
    first_best,
    idf,
    scale_columns,
    unit_rows,
)

MAX_ROUNDS = 100
"""Of k-means, which settles in far fewer unless it cycles."""
MEAD_MIN_WORDS = 10
"""MEAD's own cut-off for short sentences."""
REDUNDANCY = 0.7
"""MEAD's own cosine for a repeat."""
DUPLICATE = 0.99
"""The cosine of a copy, with room for rounding."""


def rank(
    sentences: Sequence[Sentence], options: DigestOptions, judged: Floats | None = None
) -> Ranking:
    """`terms` are plain words here. People's scores, if `judged` holds them, replace k-means."""
    vectors = weighted(sentences, options.weights)
    relevance = k_means(vectors, options.k) if judged is None else judged
    subevents = relevance.argmax(axis=1)
    scores = _scored(sentences, vectors, relevance, options)
    is_baseline = options.method in ("lead", "random")
    redundancy = options.redundancy or (DUPLICATE if is_baseline else REDUNDANCY)
    unrepeated = RedundancyFilter(len(sentences), products(vectors), redundancy)
    if options.method == "rr":
        choices = in_turns(unrepeated.among(ranked(column)) for column in relevance.T)
    else:
        choices = unrepeated.among(ranked(scores, subevents if options.method == "hsa" else None))
    return Ranking(subevents, scores, choices)


def _scored(
    sentences: Sequence[Sentence], vectors: Sparse, relevance: Floats, options: DigestOptions
) -> Floats:
    earliness = 1 / np.array([1 + sentence.position for sentence in sentences])
    scores: Floats
    match options.method:
        case "sas":
            scores = relevance.sum(axis=1)
        case "hsa" | "rr":
            scores = relevance.max(axis=1)
        case "centroid":
            scores = centrality(vectors)
        case "mead":
            central = centrality(vectors)
            is_long = [len(sentence.terms) >= MEAD_MIN_WORDS for sentence in sentences]
            scores = (central / central.max() + np.sqrt(earliness)) * is_long
        case "lead":
            scores = earliness
        case _:
            scores = np.random.default_rng(options.seed).random(len(sentences))
    return scores


def weighted(sentences: Sequence[Sentence], weights: Weights) -> Sparse:
    counts, _ = count_matrix(sentence.terms for sentence in sentences)
    if weights == "none":
        return unit_rows(counts)
    pages = page_numbers(sentences)
    return unit_rows(
        scale_columns(counts, idf(sums(counts, pages) if weights == "idf" else counts))
    )


def k_means(vectors: Sparse, k: int) -> Floats:
    """Each sentence's cosine with each cluster's centroid, the largest cluster first."""
    relevance: Floats = (vectors @ vectors[seeds(vectors, k)].T).toarray()
    for _ in range(MAX_ROUNDS):
        clusters = np.unique(relevance.argmax(axis=1), return_inverse=True)[1]
        relevance = (vectors @ unit_rows(sums(vectors, clusters)).T).toarray()
        if np.array_equal(relevance.argmax(axis=1), clusters):
            break
    return relevance[:, np.argsort(-np.bincount(clusters), kind="stable")]


def seeds(vectors: Sparse, k: int) -> list[int]:
    """The sentence nearest the centroid; then each time the one least like its nearest seed."""
    chosen = [first_best(centrality(vectors))]
    cosines, nearness = products(vectors), np.zeros(vectors.shape[0])
    while len(chosen) < k:
        nearness = np.maximum(nearness, cosines(chosen[-1]))
        if nearness.min() >= DUPLICATE:
            break
        chosen.append(first_best(-nearness))
    return chosen

"""How alike two pages are, by their words, links and layout together."""

from collections import Counter

import numpy as np
from scipy.sparse import hstack

from hiersum.topics.features import Features
from hiersum.topics.neighbours import Points
from hiersum.vectors import Floats, Sparse, document_frequency, tf_idf

WEIGHTS = {
    "text": 1.0,
    "links": 1.0,
    "lsa": 0.8,
    "layout": 0.6,
    "lead": 0.5,
    "title": 0.5,
    "headings": 0.3,
}
"""How much each view counts. The short ones are sharp where they match, but often match nothing."""
LSA_DIMENSIONS = 50
"""Fewer, and distinct subjects blur; more, and the view only repeats the text's."""
SAMPLE = 200
"""The pages that views are calibrated on. Fewer, and the weights vary by chance; more cost time."""
CLOSEST = 10
"""A page's nearest pages that count as close. Fewer are its copies; more are on other subjects."""
MIN_TYPICAL = 0.15
"""The least cosine that a view is divided by. Lower, and an empty view's noise is magnified."""
MIN_AGREEMENT = 0.1
"""The least that links count. Lower, and pages with no words in common have nothing to go by."""


def embed(features: Features) -> Points:
    """A vector for each page: the product of two is a weighted sum of cosines, one for each view.

    Cosines run higher in some views than in others, so each is measured against that of a typical
    close pair. Links count as far as they agree with the text.
    """
    views = {name: vectors(counts) for name, counts in features.views.items()}
    latent = _lsa(views["text"])
    sample = np.arange(0, len(features), 1 + len(features) // SAMPLE)
    cosines = {name: (rows @ rows[sample].T).toarray().T for name, rows in views.items()}
    cosines["lsa"] = latent[sample] @ latent.T
    for block in cosines.values():
        block[np.arange(len(sample)), sample] = 0
    weights = {name: WEIGHTS[name] / max(_typical(c), MIN_TYPICAL) for name, c in cosines.items()}
    weights["links"] *= _agreement(cosines["links"], cosines["text"])

    points = Points.of(hstack([rows * weights[name] ** 0.5 for name, rows in views.items()], "csr"))
    dense = np.hstack([points.dense, latent * weights["lsa"] ** 0.5], dtype=np.float32)
    # What the pages of one language have in common is no subject.
    for language, count in Counter(features.languages).items():
        if count >= CLOSEST:
            rows = features.languages == language
            dense[rows] -= dense[rows].mean(axis=0)
    return Points(points.sparse, dense)


def vectors(counts: Sparse) -> Sparse:
    """Tf-idf over the features that at least two pages share."""
    return tf_idf(counts[:, document_frequency(counts) > 1]).astype(np.float32)


def _lsa(text: Sparse) -> Floats:
    """Unit vectors of latent semantic analysis, by subspace iteration (Halko et al., 2011)."""
    rank = max(1, min(LSA_DIMENSIONS, text.shape[0] // 4))
    basis = np.random.default_rng(0).standard_normal((text.shape[0], 2 * rank), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(text @ (text.T @ basis))[0]
    projected = text.T @ basis
    squares, axes = np.linalg.eigh(projected.T @ projected)
    latent: Floats = basis @ axes[:, -rank:] * np.sqrt(squares[-rank:].clip(min=0))
    latent /= np.linalg.norm(latent, axis=1, keepdims=True).clip(min=1e-6)
    return latent


def _typical(cosines: Floats) -> float:
    """The mean cosine of the closest pairs."""
    closest = np.sort(cosines, axis=1)[:, -CLOSEST:]
    return float(closest[closest > 0].sum() / ((closest > 0).sum() or 1))


def _among_closest(choosing: Floats, measuring: Floats) -> float:
    """The mean cosine, in one view, of the pairs that are closest in another."""
    closest = np.argsort(-choosing, axis=1, kind="stable")[:, :CLOSEST]
    chosen = np.take_along_axis(choosing, closest, axis=1) > 0
    return float(np.take_along_axis(measuring, closest, axis=1)[chosen].sum() / (chosen.sum() or 1))


def _agreement(links: Floats, text: Floats) -> float:
    """1 if the pages closest by links are as alike in text as any; 0 if no more than by chance."""
    chance = text.mean()
    best = _typical(text) - chance
    gain = _among_closest(links, text) - chance
    return float(np.clip(gain / best, MIN_AGREEMENT, 1)) if best > 1e-6 else 1.0

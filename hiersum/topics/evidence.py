"""How alike two pages are, by their words, links and layout together."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import hstack

from hiersum.model.content import Content
from hiersum.topics.neighbours import Points
from hiersum.vectors import Feature, Floats, Sparse, count_matrix, document_frequency, tf_idf

WEIGHTS = {
    "text": 1.0,
    "links": 1.0,
    "lsa": 0.8,
    "layout": 0.6,
    "lead": 0.5,
    "title": 0.5,
    "headings": 0.3,
}
LEAD_TERMS = 80
LSA_DIMENSIONS = 50
SAMPLE, CLOSEST = 200, 10
MIN_TYPICAL = 0.15


def describe(pages: Sequence[Content]) -> Points:
    """A vector for each page: the product of two is a weighted sum of cosines, one for each view.

    Cosines run higher in some views than in others, so each is measured against that of a typical
    close pair. Links count as far as they agree with the text.
    """
    views = {
        "text": vectors(page.terms.split() for page in pages),
        "lead": vectors(page.first_terms(LEAD_TERMS) for page in pages),
        "headings": vectors(page.heading_terms.split() for page in pages),
        "title": vectors(page.title_terms.split() for page in pages),
        "layout": vectors(page.layout for page in pages),
        "links": vectors(link_profiles(pages)),
    }
    latent = lsa(views["text"])
    sample = np.arange(0, len(pages), 1 + len(pages) // SAMPLE)
    cosines = {name: (rows[sample] @ rows.T).toarray() for name, rows in views.items()}
    cosines["lsa"] = latent[sample] @ latent.T
    for block in cosines.values():
        block[np.arange(len(sample)), sample] = 0
    weights = {name: WEIGHTS[name] / max(typical(c), MIN_TYPICAL) for name, c in cosines.items()}
    weights["links"] *= agreement(cosines["links"], cosines["text"])

    points = Points.of(hstack([rows * weights[name] ** 0.5 for name, rows in views.items()], "csr"))
    dense = np.hstack([points.dense, latent * weights["lsa"] ** 0.5], dtype=np.float32)
    # What the pages of one language have in common is no subject.
    languages = np.array([page.language for page in pages])
    for language, count in Counter(languages).items():
        if count >= CLOSEST:
            dense[languages == language] -= dense[languages == language].mean(axis=0)
    return Points(points.sparse, dense)


def vectors(rows: Iterable[Iterable[Feature]]) -> Sparse:
    """Tf-idf over the features that at least two pages share."""
    counts, _ = count_matrix(rows)
    return tf_idf(counts[:, document_frequency(counts) > 1]).astype(np.float32)


def link_profiles(pages: Sequence[Content]) -> Iterable[Iterable[str]]:
    """Each page with the pages that it links to or is linked from."""
    profiles = {page.url: dict.fromkeys((page.url, *page.links)) for page in pages}
    for page in pages:
        for target in page.links:
            if target in profiles:
                profiles[target][page.url] = None
    return profiles.values()


def lsa(text: Sparse) -> Floats:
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


def typical(cosines: Floats) -> float:
    """The mean cosine of the closest pairs."""
    closest = np.sort(cosines, axis=1)[:, -CLOSEST:]
    return float(closest[closest > 0].sum() / ((closest > 0).sum() or 1))


def among_closest(choosing: Floats, measuring: Floats) -> float:
    """The mean cosine, in one view, of the pairs that are closest in another."""
    closest = np.argsort(-choosing, axis=1, kind="stable")[:, :CLOSEST]
    chosen = np.take_along_axis(choosing, closest, axis=1) > 0
    return float(np.take_along_axis(measuring, closest, axis=1)[chosen].sum() / (chosen.sum() or 1))


def agreement(links: Floats, text: Floats) -> float:
    """1 if the pages closest by links are as alike in text as any; 0 if no more than by chance."""
    chance = text.mean()
    best = typical(text) - chance
    return (
        float(np.clip((among_closest(links, text) - chance) / best, 0.1, 1)) if best > 1e-6 else 1.0
    )

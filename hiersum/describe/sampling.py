"""Clustering takes memory by the square of its input: cluster a sample, and assign the rest."""

import numpy as np

from hiersum.vectors import Indices, Sparse

MAX_CLUSTERED = 800
"""Twice as many take four times the time and memory; far fewer miss the small themes."""


def sample(count: int, most: int = MAX_CLUSTERED) -> Indices:
    """Evenly spaced places: all of them, unless there are too many."""
    return np.arange(count) if count <= most else np.arange(most) * count // most


def nearest(rows: Sparse, sampled: Sparse) -> Indices:
    """The sampled row most like each row, found a block at a time."""
    columns = sampled.T.tocsr()
    blocks = (rows[at : at + MAX_CLUSTERED] for at in range(0, rows.shape[0], MAX_CLUSTERED))
    return np.concatenate([(block @ columns).toarray().argmax(axis=1) for block in blocks])

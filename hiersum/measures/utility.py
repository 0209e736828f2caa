"""Relative utility ("Sub-event based multi-document summarization", section 6)."""

from collections.abc import Sequence

import numpy as np

from hiersum.vectors import Floats


def scaled(scores: Floats) -> Floats:
    """Each judge's column from 0 to 1. One that is the same throughout counts for nothing."""
    spread = np.ptp(scores, axis=0)
    fair: Floats = (scores - scores.min(axis=0)) / np.where(spread > 0, spread, 1)
    return fair


def relative_utility(scores: Floats, chosen: Sequence[int]) -> float | None:
    """The judges' scores for the chosen rows, as a share of those for the best as many."""
    return _share_of_best(scores, scores[list(chosen)].sum(), len(chosen))


def random_utility(scores: Floats, length: int) -> float | None:
    """The mean over all extracts of this length: exact, as each sentence is in equally many."""
    return _share_of_best(scores, scores.sum() * length / len(scores), length)


def _share_of_best(scores: Floats, utility: float, length: int) -> float | None:
    best = np.sort(scores.sum(axis=1))[::-1][:length].sum()
    return float(utility / best) if best > 0 else None

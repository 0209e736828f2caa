"""How readable a hierarchy is, with no correct answer given (Takahashi et al., section 4.3).

`steps` is SciPy's linkage matrix. Each array holds a value for each merge, in order.
"""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import squareform

from hiersum.vectors import TIE, Floats


@dataclass(frozen=True)
class Chr:
    """The costs as the paper's figure 12 computes them, which its equations do not quite say."""

    c_in: Floats
    """1 less the average similarity between the two clusters that merge."""
    c_out: Floats
    """The sum of the new cluster's average similarities to each other cluster alive."""
    c_in_pairs: Floats
    """Equation 8: 1 less the average similarity of all pairs in the new cluster."""
    depth: Floats

    @property
    def c_det(self) -> Floats:
        return self.c_in + self.c_out

    @property
    def c_travel(self) -> Floats:
        return self.c_det + self.depth

    @property
    def c_minimal(self) -> float:
        return float(self.c_travel.min())


def chr_costs(similarity: Floats, steps: Floats) -> Chr:
    # A cluster takes over the row and column of its left part, and holds sums over its members.
    totals = similarity.astype(float)
    np.fill_diagonal(totals, 0)
    sizes, rows, costs = np.ones(len(totals)), list(range(len(totals))), []
    for left, right in steps[:, :2].astype(int).tolist():
        kept, gone = rows[left], rows[right]
        between = totals[kept, gone] / (sizes[kept] * sizes[gone])
        totals[kept] += totals[gone]
        totals[:, kept] += totals[:, gone]
        size = sizes[kept] = sizes[kept] + sizes[gone]
        sizes[gone] = np.inf  # So that it is like nothing.
        outside = np.delete(totals[kept] / sizes, kept).sum() / size
        costs.append((1 - between, outside, 1 - totals[kept, kept] / (size * (size - 1))))
        rows.append(kept)
    c_in, c_out, c_in_pairs = np.array(costs).clip(min=0).T
    return Chr(c_in, c_out, c_in_pairs, relative_depths(steps))


def relative_depths(steps: Floats) -> Floats:
    """Each merge's depth below the root, as a share of the deepest merge's."""
    leaves = len(steps) + 1
    depths = np.zeros(leaves + len(steps))
    for step in reversed(range(len(steps))):
        depths[steps[step, :2].astype(int)] = depths[leaves + step] + 1
    return depths[leaves:] / float(depths[leaves:].max() or 1)


def cophenetic(similarity: Floats, steps: Floats) -> float | None:
    """The correlation of each pair's similarity with that at which the pair merges."""
    given, merged = squareform(similarity, checks=False), 1 - cophenet(steps)
    if min(np.ptp(given), np.ptp(merged)) < TIE:
        return None
    return float(np.corrcoef(given, merged)[0, 1])

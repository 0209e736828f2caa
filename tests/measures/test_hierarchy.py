import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import squareform

from hiersum.describe.dendrogram import agglomerate
from hiersum.measures.hierarchy import chr_costs, cophenetic


@pytest.mark.parametrize("linkage", ["average", "complete"])
@pytest.mark.parametrize("seed", range(3))
def test_costs_agree_with_their_definitions(seed, linkage):
    similarity = squareform(np.random.default_rng(seed).random(66))
    steps = agglomerate(similarity, linkage)
    costs = chr_costs(similarity, steps)
    alive = {leaf: [leaf] for leaf in range(12)}
    for step, (left, right) in enumerate(steps[:, :2].astype(int)):
        one, other = alive.pop(left), alive.pop(right)
        both = one + other
        outside = sum(similarity[np.ix_(both, rest)].mean() for rest in alive.values())
        assert costs.c_in[step] == approx(1 - similarity[np.ix_(one, other)].mean())
        assert costs.c_out[step] == approx(outside)
        assert costs.c_in_pairs[step] == approx(1 - squareform(similarity[both][:, both]).mean())
        alive[12 + step] = both


def test_one_merge_has_no_depth_and_no_correlation():
    similarity = squareform([0.25])
    steps = agglomerate(similarity, "average")
    assert chr_costs(similarity, steps).c_minimal == 0.75
    assert cophenetic(similarity, steps) is None

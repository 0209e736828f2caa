"""The worked examples of "Hierarchical Summarizing and Evaluating for Web Pages", 3.2 to 4.3.

Several printed numbers do not follow from the printed formulas; these are recomputed.
"""

import numpy as np
from pytest import approx
from scipy.spatial.distance import squareform

from hiersum.describe.dendrogram import agglomerate, dendrogram
from hiersum.describe.hierarchy import Hierarchy
from hiersum.measures.detection import detection
from hiersum.measures.hierarchy import chr_costs, cophenetic, relative_depths
from hiersum.model.units import Unit
from hiersum.vectors import unit_rows

TABLE_2 = squareform([1.0, 0.0, 0.8])
TABLE_3 = squareform([0.66, 0, 0, 0, 0.22, 0.22, 0.22, 0.66, 0.66, 1.0])
STEPS = agglomerate(TABLE_3, "average")
CLUSTERS = [{4, 5}, {1, 2}, {3, 4, 5}, {1, 2, 3, 4, 5}]


def close(values):
    return approx(values, abs=5e-5)


def test_example_34_merges_and_labels():
    words = {"STU1": "AB", "STU2": "ABC", "STU3": "CDE", "STU4": "CE", "STU5": "CDE"}
    units = [Unit(name, "page", list(terms)) for name, terms in words.items()]
    whole = Hierarchy(units, "average", weigh=unit_rows)
    inner = [node for node in reversed(whole.merges()) if node.size > 1]
    assert [node.similarity for node in inner] == [1, 0.8165, 0.8165, 0.1792]
    assert [words[node.text] for node in inner] == ["CDE", "AB", "CDE", "CDE"]
    assert cophenetic(whole.similarity, whole.steps) == approx(0.92396, abs=5e-6)


def test_table_2_depends_on_the_linkage():
    assert 1 - agglomerate(TABLE_2, "single")[:, 2] == close([1, 0.8])
    assert 1 - agglomerate(TABLE_2, "average")[:, 2] == close([1, 0.4])


def test_table_3():
    tree = dendrogram(STEPS)
    assert [set(tree.leaves(node) + 1) for node in range(5, 9)] == CLUSTERS
    assert tree.similarity[5:] == close([1, 0.66, 0.66, 0.11])
    assert cophenetic(TABLE_3, STEPS) == approx(0.96726, abs=5e-6)
    assert cophenetic(TABLE_3, agglomerate(TABLE_3, "complete")) == approx(0.96644, abs=5e-6)


def test_example_41_allans_costs():
    costs = [
        min(detection(cluster, topic, 5, depth).c_travel for topic in ({1, 2}, {3, 4}))
        for cluster, depth in zip(CLUSTERS, relative_depths(STEPS), strict=True)
    ]
    assert costs == close([1.4267, 0.5, 0.8267, 0.98])
    assert min(costs) == 0.5


def test_example_42_as_figure_12_computes_it():
    costs = chr_costs(TABLE_3, STEPS)
    assert costs.c_in == close([0, 0.34, 0.34, 0.89])
    assert costs.c_out == close([0.88, 0.22, 0.11, 0])
    assert costs.c_travel == close([1.88, 1.06, 0.95, 0.89])
    assert costs.c_minimal == close(0.89)


def test_example_42_by_equation_8():
    assert chr_costs(TABLE_3, STEPS).c_in_pairs == close(np.array([0, 0.34, 0.2267, 0.636]))

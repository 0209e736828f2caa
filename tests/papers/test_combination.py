"""Examples 31 to 33 of "Hierarchical Summarizing and Evaluating for Web Pages".

The arcs of example 31 are missing from our copy, so these are made up to give its clusters.
"""

import numpy as np
from pytest import approx
from scipy.sparse import csr_array
from sites import SITE, branches, read, summarize

from hiersum.topics.paper import clusters, complete_linkage, link_vectors

ARCS = {
    "a1": ["b1", "b2"],
    "a2": ["b1", "b2"],
    "a3": ["b3", "b4"],
    "a4": ["b1"],
    "a5": ["b5"],
    "a6": ["b3"],
}
VECTORS = {
    "a1": (1, 0, 0, 0, 0),
    "a2": (0, 0, 1, 1, 1),
    "a3": (0, 0, 1, 1, 0),
    "a4": (1, 1, 0, 0, 0),
    "a5": (0, 0, 0, 1, 0),
    "a6": (0, 0, 1, 1, 1),
}
WORDS = ("apple", "barley", "clover", "damson", "elder")


def markup(name):
    words = (word for word, count in zip(WORDS, VECTORS[name], strict=True) if count)
    anchors = "".join(f'<a href="{target}"></a>' for target in ARCS[name])
    # The marks add no term, and keep a2 and a6 from being copies.
    return f"<p>{' '.join(words)}{'!' * int(name[1])}{anchors}</p>"


PAGES = {name: markup(name) for name in ARCS}


def grouped(labels):
    named = list(zip(ARCS, labels, strict=True))
    return sorted([name for name, own in named if own == label] for label in set(labels))


def test_example_31_clusters_by_out_arcs():
    graph, urls = read(PAGES).graph, [SITE + name for name in ARCS]
    assert graph.out_links[graph.rows(urls)].sum(axis=1).tolist() == [2, 2, 2, 1, 1, 1]
    assert graph.out_links.sum(axis=0).max() == 3
    labels = clusters(link_vectors(graph, urls), 0.05)
    assert grouped(labels) == [["a1", "a2", "a4"], ["a3", "a6"], ["a5"]]


def test_example_32_clusters_by_complete_linkage():
    vectors = csr_array(np.array(list(VECTORS.values()), float))
    assert 1 - complete_linkage(vectors)[:, 2] == approx([1, 0.8165, 0.7071, 0.5774, 0], abs=5e-5)
    assert grouped(clusters(vectors, 0.05)) == [["a1", "a4"], ["a2", "a3", "a5", "a6"]]


def test_example_33_keeps_the_intersections_of_several_pages():
    tree = summarize(PAGES, method="paper")
    assert branches(tree.root) == {frozenset({"a1", "a4"}), frozenset({"a3", "a6"})}
    assert [page.url for page in tree.unplaced] == [SITE + "a2", SITE + "a5"]
    assert not tree.root.pages
    assert not tree.run.notes

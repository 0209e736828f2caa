import numpy as np
import pytest
from pytest import approx

from hiersum.describe.paper import k_means, rank, seeds, weighted
from hiersum.model.units import Sentence
from hiersum.options import DigestOptions


def page(url, *texts):
    return [Sentence(text, url, tuple(text), n, True) for n, text in enumerate(texts)]


def choices(sentences, judged=None, **options):
    return list(rank(sentences, DigestOptions(**options), judged).choices)


@pytest.mark.parametrize(
    ("method", "order"), [("sas", [3, 1, 2, 0]), ("hsa", [1, 0, 2, 3]), ("rr", [1, 0, 2, 3])]
)
def test_the_three_rules_on_peoples_scores(method, order):
    judged = np.array([[0, 9], [9, 2], [8, 2], [6, 6]], float)
    assert choices(page("a", "a", "b", "c", "d"), judged, method=method) == order


def test_in_round_robin_a_duplicate_yields_to_its_subevents_next_sentence():
    judged = np.array([[9, 0], [8, 0], [0, 3], [0, 2]], float)
    assert choices(page("a", "a", "b", "a", "d"), judged, method="rr") == [0, 3, 1]


def test_lead_takes_each_articles_first_sentence_and_then_its_second():
    assert choices(page("a", "a", "b", "c") + page("b", "d", "e"), method="lead") == [0, 3, 1, 4, 2]


def test_centroid_and_the_redundancy_threshold():
    sentences = page("a", "xy", "abcd", "abce", "az")
    options = {"method": "centroid", "weights": "none"}
    assert choices(sentences, **options) == [1, 3, 0]
    assert choices(sentences, redundancy=0.99, **options) == [1, 2, 3, 0]


def test_mead_puts_short_sentences_last_and_early_ones_first():
    assert choices(page("a", "ab", "cdefghijkl", "mnopqrstuv"), method="mead") == [1, 2, 0]


def test_random_follows_its_seed():
    orders = [choices(page("a", *"abcdefgh"), method="random", seed=seed) for seed in (1, 1, 2)]
    assert orders[0] == orders[1] != orders[2]


@pytest.mark.parametrize(
    ("weights", "ratio"),
    [("none", 1), ("idf", np.log(3) / np.log(3 / 2)), ("isf", np.log(4 / 2) / np.log(4 / 3))],
)
def test_weights(weights, ratio):
    everywhere, on_one_page = weighted(page("a", "ab", "ab") + page("b", "a"), weights).toarray()[0]
    assert on_one_page / everywhere == approx(ratio)


def test_k_means_starts_at_the_centre_and_puts_the_largest_cluster_first():
    vectors = weighted(page("a", "xy", "ab", "abc", "bc", "xz"), "none")
    assert seeds(vectors, 2) == [2, 0]
    assert k_means(vectors, 2).argmax(axis=1).tolist() == [1, 0, 0, 0, 1]
    assert k_means(vectors, 20).shape == (5, 5)

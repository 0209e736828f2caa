"""The example of "Sub-event based multi-document summarization", section 6."""

from itertools import combinations
from statistics import mean

import numpy as np
from pytest import approx

from hiersum.measures.utility import random_utility, relative_utility, scaled

SCORES = np.array([[10, 9], [8, 6], [6, 5]], float)


def test_relative_utility_as_printed():
    assert relative_utility(SCORES, [0, 2]) == approx(30 / 33)


def test_relative_utility_with_each_judge_scaled():
    assert relative_utility(scaled(SCORES), [0, 2]) == approx(0.7273, abs=5e-5)


def test_the_random_baseline_is_the_mean_of_every_extract():
    scores = np.random.default_rng(0).integers(0, 11, (9, 3)).astype(float)
    every = [relative_utility(scores, chosen) for chosen in combinations(range(9), 4)]
    assert random_utility(scores, 4) == approx(mean(every))

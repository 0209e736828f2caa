"""The default extract: central, early sentences that each add something new."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from hiersum.describe.selection import Novelty, RedundancyFilter, overlap
from hiersum.describe.subevents import cohesion, find_subevents
from hiersum.model.units import Sentence
from hiersum.vectors import Floats, Indices, Sparse, centrality, count_matrix, first_best, tf_idf

REDUNDANCY = 0.6
"""A sentence is a repeat if a chosen one has this share of its terms. Higher, and rewordings pass;
lower, and two facts about the same people count as one."""
BRIEF_REDUNDANCY = 0.5
"""A summary of a few sentences has no room even for half a repeat."""
NOVELTY_POWER = 0.5
"""Scores go by this power of the share of a sentence's terms that the extract lacks. Lower, and a
fact is said again in other words; higher, and side issues crowd out the main event."""
POSITION_POWER = 0.3
"""How fast a score falls down a page. Higher takes only first lines; lower forgets their lead."""
FRAGMENT = 0.6
"""What is left of a sentence's score if it leans on its context, and again if it is speech."""
COHESION, COVERED = (0.1, 0.2), (0.5, 1.0)
"""What is left of it once its sub-event is in the extract. Loosely related pages need breadth;
the main event of one story deserves several sentences."""
SPEECH = re.compile(r"""^["“«'‘„「—–-]|["”»'’」]\W*$""")


class Ranking(NamedTuple):
    """What a method makes of some sentences."""

    subevents: Indices
    scores: Floats
    choices: Iterator[int]
    """The places of the sentences that it would choose, the best first."""


def extract(sentences: Sequence[Sentence], length: int) -> list[Sentence]:
    """A brief summary: at most `length` sentences, the best first."""
    choices = islice(rank(sentences, BRIEF_REDUNDANCY).choices, length) if sentences else ()
    return [sentences[place] for place in choices]


def rank(sentences: Sequence[Sentence], redundancy: float = REDUNDANCY) -> Ranking:
    # A sentence of stop words alone is still the same as its copy.
    counts, _ = count_matrix(s.terms or [s.text] for s in sentences)
    vectors = tf_idf(counts)
    cohesive = cohesion(sentences, vectors)
    subevents, scores = find_subevents(sentences, vectors, cohesive), _scores(sentences, vectors)
    unrepeated = RedundancyFilter(len(sentences), overlap(counts), redundancy)
    left = float(np.interp(cohesive, COHESION, COVERED))
    return Ranking(
        subevents, scores, _covering(scores, subevents, left, unrepeated, Novelty(counts))
    )


def _scores(sentences: Sequence[Sentence], vectors: Sparse) -> Floats:
    positions = np.array([sentence.position for sentence in sentences])
    faults = np.array([(not s.stands_alone) + bool(SPEECH.search(s.text)) for s in sentences])
    scores: Floats = centrality(vectors) * FRAGMENT**faults / (1 + positions) ** POSITION_POWER
    return scores


def _covering(
    scores: Floats, subevents: Indices, left: float, unrepeated: RedundancyFilter, novelty: Novelty
) -> Iterator[int]:
    current = scores.copy()
    while unrepeated.open.any():
        best = first_best(np.where(unrepeated.open, current * novelty.shares**NOVELTY_POWER, -1))
        yield best
        unrepeated.say(best)
        novelty.say(best)
        covered = subevents == subevents[best]
        current[covered] = left * scores[covered]

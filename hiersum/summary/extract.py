"""The default extract: central, early sentences that do not repeat each other."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hiersum.model.units import Sentence
from hiersum.vectors import centrality, count_matrix, first_best, tf_idf

SAME = 0.5


def extract(sentences: Sequence[Sentence], length: int) -> list[Sentence]:
    """At most `length` sentences, the best first."""
    if not sentences:
        return []
    vectors = tf_idf(count_matrix(Counter(sentence.terms) for sentence in sentences)[0])
    worth = centrality(vectors) / np.sqrt([1 + sentence.position for sentence in sentences])
    said = np.zeros(len(sentences))
    chosen: list[Sentence] = []
    while len(chosen) < length and (scores := worth * (1 - said) * (said < SAME)).any():
        best = first_best(scores)
        chosen.append(sentences[best])
        said = np.maximum(said, (vectors @ vectors[[best]].T).toarray().ravel())
    return chosen

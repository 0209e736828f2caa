"""How strongly pages belong together: whether short walks from them end in the same places."""

from scipy.sparse import vstack

from hiersum.topics.features import Features
from hiersum.topics.neighbours import largest, nearest, runs, strongest
from hiersum.topics.similarity import embed
from hiersum.vectors import Sparse, scale_rows, unit_rows

NEIGHBOURS = 25
"""The most pages that a walk steps to. Fewer, and a subject falls apart; more, and two merge."""
PLACES = 200
"""The likeliest ends of walks that count. Fewer hide how subjects relate; more cost time."""
KEPT = 200
"""The pages that each keeps an affinity to. Fewer hide the broad topics; more cost memory."""


def walk_overlap(features: Features) -> Sparse:
    """The Bhattacharyya coefficient of two pages' walks of two steps between neighbours."""
    size = len(features)
    graph = nearest(embed(features), min(NEIGHBOURS, max(2, int(0.8 * size**0.5))))
    graph = graph + graph.T
    step, blocks = scale_rows(graph, 1 / graph.sum(axis=1).clip(min=1e-9)), runs(size, size)
    visits = ((step[rows] + step[rows] @ step).toarray() for rows in blocks)
    ends = unit_rows(vstack([largest(block, PLACES) for block in visits], format="csr").sqrt())
    columns = ends.T.tocsr()
    overlaps = [strongest(rows, (ends[rows] @ columns).toarray(), KEPT) for rows in blocks]
    alike = vstack(overlaps, format="csr")
    return alike.maximum(alike.T)

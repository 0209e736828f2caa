"""Allan's costs of finding a known topic in a hierarchy (Takahashi et al., section 4.2)."""

from collections.abc import Hashable, Set
from dataclasses import dataclass

# A miss costs 10 and a false alarm 1, and one item in 50 is on a topic (equation 4).
MISS, FALSE_ALARM = 0.2, 0.98


@dataclass(frozen=True)
class Detection:
    p_miss: float
    p_fa: float
    c_det: float
    c_travel: float
    f1: float


def detection(cluster: Set[Hashable], topic: Set[Hashable], items: int, depth: float) -> Detection:
    """How well a cluster stands for a topic. `depth` is a share of the hierarchy's greatest."""
    found = len(cluster & topic)
    p_miss = 1 - found / len(topic)
    p_fa = (len(cluster) - found) / max(1, items - len(topic))
    c_det = MISS * p_miss + FALSE_ALARM * p_fa
    return Detection(p_miss, p_fa, c_det, c_det + depth, 2 * found / (len(cluster) + len(topic)))

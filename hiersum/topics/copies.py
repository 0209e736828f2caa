"""Near-duplicates: print views, and versions of one page."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse.csgraph import connected_components

from hiersum.model.content import Content
from hiersum.model.work import Mapper
from hiersum.topics.neighbours import Points, nearest
from hiersum.vectors import count_matrix, unit_rows

SHARED = 0.85
CANDIDATES = 10


def originals(pages: Sequence[Content], mapper: Mapper) -> dict[str, str]:
    """For each page, the one that speaks for it and its near-duplicates.

    That is the one most linked to, and of those the shortest URL.
    """
    minhashes, _ = count_matrix(page.minhash for page in pages)
    alike = nearest(Points.of(unit_rows(minhashes), 0), CANDIDATES, mapper)
    families: np.ndarray = connected_components(alike >= SHARED, directed=False)[1]
    family = dict(zip((page.url for page in pages), families.tolist(), strict=True))
    links = Counter(chain.from_iterable(page.links for page in pages))
    best_last = sorted(family, key=lambda url: (-links[url], len(url), url), reverse=True)
    representative = {family[url]: url for url in best_last}
    return {url: representative[number] for url, number in family.items()}

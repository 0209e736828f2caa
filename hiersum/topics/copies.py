"""Near-duplicates: print views, and versions of one page."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from hiersum.model.content import Content
from hiersum.model.work import Mapper
from hiersum.topics.neighbours import Points, nearest
from hiersum.vectors import count_matrix, unit_rows

SHARED = 0.85
CANDIDATES = 10


def originals(pages: Sequence[Content], mapper: Mapper) -> dict[str, str]:
    """For each page, the one that speaks for it and its near-duplicates: the shortest URL."""
    sketches = (dict.fromkeys(page.sketch, 1) for page in pages)
    alike = nearest(Points.of(unit_rows(count_matrix(sketches)[0]), 0), CANDIDATES, mapper)
    families: np.ndarray = connected_components(alike >= SHARED, directed=False)[1]
    family = dict(zip((page.url for page in pages), families.tolist(), strict=True))
    speaker = {family[url]: url for url in sorted(family, key=lambda u: (len(u), u), reverse=True)}
    return {url: speaker[number] for url, number in family.items()}

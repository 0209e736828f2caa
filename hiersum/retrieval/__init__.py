"""Search, by words and by meaning. No I/O.

To index: `segment.build_segment`, `passages.page_vectors` and `updating.plan_update`.
To ask: `search.search`, which reads through a `search.Source`. The report takes `weights`.
"""

from hiersum.retrieval.hits import Hit, Results

__all__ = ["Hit", "Results"]

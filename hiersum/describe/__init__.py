"""Words for groups of pages or sentences. No I/O.

Others use these modules, which are not imported here because most of them load NumPy:

- `names` and `overviews`: what a topic is called, its keywords, and what it holds;
- `labels`: the sentences that stand for it;
- `hierarchy`: its outline, made from a `sampling` of its text units;
- `extract` and `digest`: the sentences and sub-events of a few pages.
"""

__all__ = ["digest", "extract", "hierarchy", "labels", "names", "overviews", "sampling"]

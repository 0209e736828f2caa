"""Turn a site into a tree of named topics, summarized in the site's own sentences.

Only the names in `__all__` are public.
"""

from hiersum.api import Document, build, crawl, digest, load, run, search, summarize
from hiersum.describe.digest import Digest
from hiersum.errors import HiersumError
from hiersum.model.tree import Topic, Tree

__all__ = [
    "Digest",
    "Document",
    "HiersumError",
    "Topic",
    "Tree",
    "build",
    "crawl",
    "digest",
    "load",
    "run",
    "search",
    "summarize",
]

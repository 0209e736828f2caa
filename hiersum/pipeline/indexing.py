"""Keeping the search index in step with the pages."""

from collections.abc import Set

from hiersum.model.work import Executor
from hiersum.pipeline.site import Site
from hiersum.store.database import Store


def update_index(
    store: Store, site: Site, touched: Set[str], removed: Set[int], executor: Executor
) -> None:
    """`touched` are the URLs whose text or incoming links may differ, and `removed` page keys."""

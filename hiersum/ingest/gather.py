"""Bringing the pages of all sources into one run of a store."""

import logging
from collections.abc import Sequence
from pathlib import Path

from hiersum.ingest.spider import run_spider
from hiersum.model.frontier import Assignment, Resource, is_excluded
from hiersum.model.reasons import Reason
from hiersum.model.work import Meanwhile, only_wait
from hiersum.options import Invocation
from hiersum.store.database import Store
from hiersum.store.frontier import Frontier, count_pages
from hiersum.urls import is_web

logger = logging.getLogger(__name__)


def gather(
    store: Store,
    assignment: Assignment,
    listed: Sequence[str],
    invocation: Invocation,
    meanwhile: Meanwhile = only_wait,
) -> Frontier:
    """Read the saved sources, fetch the listed URLs and crawl the sites."""
    frontier = _seeded(store, assignment, listed, invocation)
    if not listed and not any(map(is_web, assignment.settings.sources)):
        return frontier
    del frontier  # While the crawler holds these rows, we need not.

    def tick() -> None:
        invocation.progress("Crawling", *count_pages(store, assignment.run))

    if invocation.dask and store.location.schema:  # Workers can reach PostgreSQL, not our files.
        from hiersum.ingest.spread import spread_crawl

        warnings = spread_crawl(store, assignment, invocation.dask, tick)
    else:
        warnings = run_spider(store.location, assignment, tick, meanwhile)
    for warning in warnings:
        logger.warning("%s", warning)
    return Frontier(store, assignment.run, assignment.previous)


def _seeded(
    store: Store, assignment: Assignment, listed: Sequence[str], invocation: Invocation
) -> Frontier:
    """A frontier that has the saved pages, and the listed URLs in its queue."""
    frontier, settings = Frontier(store, assignment.run, assignment.previous), assignment.settings
    if paths := [Path(source) for source in settings.sources if not is_web(source)]:
        from hiersum.ingest.saved import SavedSources  # A crawl is spared the workers' imports.

        SavedSources(frontier, settings, invocation.progress).read(paths)
    if not assignment.turn:  # A full run may resume a quick one.
        for page in [page for page in frontier.pages.values() if page.is_unasked]:
            frontier.update(Resource(page.url, page.depth, page.referrer, page.streak))
    for page in map(Resource, listed):
        frontier.add(page.skipped(Reason.EXCLUDED) if is_excluded(page.url, settings) else page)
    frontier.commit()
    return frontier

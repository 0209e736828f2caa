"""Bringing the pages of all sources into one run of a store."""

import logging
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from hiersum.ingest.saved import saved_pages
from hiersum.ingest.spider import run_spider
from hiersum.model.crawl import Body
from hiersum.model.frontier import Assignment, Resource, Visit, is_excluded
from hiersum.model.reasons import Reason
from hiersum.model.work import Progress
from hiersum.options import Invocation, Settings
from hiersum.store.database import Store
from hiersum.store.frontier import Frontier, count_pages
from hiersum.text.readers import skim
from hiersum.urls import is_web

STUB_CHARACTERS = 400

logger = logging.getLogger(__name__)


def gather(
    store: Store,
    assignment: Assignment,
    listed: Sequence[str],
    invocation: Invocation,
) -> Frontier:
    """Read the saved sources, fetch the listed URLs and crawl the sites."""
    settings, dask, progress = assignment.settings, invocation.dask, invocation.progress
    frontier = Frontier(store, assignment.run, assignment.previous)
    for source in settings.sources:
        if not is_web(source):
            read_saved(frontier, Path(source), settings, progress)
    for page in map(Resource, listed):
        frontier.add(page.skipped(Reason.EXCLUDED) if is_excluded(page.url, settings) else page)
    frontier.commit()
    if not listed and not any(map(is_web, settings.sources)):
        return frontier

    def tick() -> None:
        progress("Crawling", *count_pages(store, assignment.run))

    if dask and store.location.schema:  # Workers can reach PostgreSQL, but not our files.
        from hiersum.ingest.spread import spread_crawl

        warnings = spread_crawl(store, assignment, dask, tick)
    else:
        warnings = run_spider(store.location, assignment, tick)
    for warning in warnings:
        logger.warning("%s", warning)
    frontier.reload()
    return frontier


def read_saved(frontier: Frontier, source: Path, settings: Settings, progress: Progress) -> None:
    texts: set[str | None] = set()
    frontier.load_skims(url for url in frontier.known if url.startswith(source.as_uri()))
    for count, (page, body) in enumerate(saved_pages(source)):
        progress("Reading files", count, None)
        if is_excluded(page.url, settings):
            frontier.add(page.skipped(Reason.EXCLUDED))
        elif not body:
            frontier.add(frontier.last_good(page) if page.state == "failed" else page)
        elif settings.max_depth is not None and page.depth > settings.max_depth:
            frontier.add(frontier.last_good(page.skipped(Reason.MAX_DEPTH)))
        elif len(texts) == settings.max_pages:
            frontier.add(frontier.last_good(page.skipped(Reason.MAX_PAGES)))
        else:
            visit = visit_saved(frontier, page, body)
            frontier.record(visit)
            texts.update([visit.page.text_hash] if visit.page.held else [])


def visit_saved(frontier: Frontier, page: Resource, body: Body) -> Visit:
    if body.version == frontier.last_version(page.url):
        return Visit(page.read(body.version, frontier.skim(body.version), changed=False))
    found = skim(body, with_links=False)
    # What a user hands us is read whatever it tells robots, and wherever it sends browsers.
    stub = sum(found.passages.values()) < STUB_CHARACTERS
    found = replace(found, robots=frozenset(), redirect=found.redirect if stub else None)
    return Visit(page.read(body.version, found, changed=True), found, body)

"""A crawl into a workspace, from its start or from where it was interrupted."""

import logging
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.ingest.credentials import read_authority, read_headers, trusted_origins
from hiersum.ingest.gather import gather
from hiersum.ingest.outage import collapse
from hiersum.ingest.settle import settle
from hiersum.ingest.stats import failure_of, stats_of
from hiersum.model.crawl import CrawlStats
from hiersum.model.frontier import Assignment
from hiersum.options import Settings
from hiersum.store import runs
from hiersum.store.database import Store
from hiersum.tables.url_list import read_url_list
from hiersum.urls import is_web
from hiersum.workspace.folder import Workspace

logger = logging.getLogger(__name__)


def crawl_into(workspace: Workspace) -> CrawlStats:
    store, settings, invocation = workspace.store, workspace.settings, workspace.invocation
    listed = read_url_list(Path(settings.urls)) if settings.urls else []
    starts = [source for source in settings.sources if is_web(source)]
    secret = read_headers(invocation.headers, settings.header_env)
    credentials = dict.fromkeys(trusted_origins(starts or listed[:1]), secret)
    authority = read_authority(settings.ca_file)

    previous = runs.last_crawled(store)
    if not previous:
        workspace.remember()  # So that the folder alone can resume a first crawl.
    run = start_or_resume(store, settings)
    last = previous.crawl if previous else None
    assignment = Assignment(run, last, settings, credentials, authority, quick=invocation.quick)
    frontier = gather(store, assignment, listed, invocation)
    settle(frontier, settings)

    stats = stats_of(frontier.pages.values())
    failure = failure_of(frontier.pages.values(), stats)
    if not failure and previous and extent(previous.settings) == extent(settings):
        failure = collapse(frontier, settings.sources)
    runs.finish_crawl(store, run, stats, failure)
    if failure:
        raise HiersumError(failure)
    workspace.remember()
    for page in frontier.pages.values():
        if page.scope and page.state in ("failed", "kept"):
            logger.warning("The start page %s was not read: %s.", page.url, page.why)
    return stats


def start_or_resume(store: Store, settings: Settings) -> int:
    for run in runs.history(store):
        if run.status == "crawling":
            if extent(run.settings) == extent(settings):
                return run.id
            runs.finish_crawl(store, run.id, CrawlStats(), "It was interrupted, and not resumed.")
    return runs.start_run(store, settings)


def extent(settings: Settings) -> tuple[object, ...]:
    """The settings that say which pages belong to a crawl."""
    names = "sources", "urls", "include", "exclude", "max_pages", "max_depth"
    return tuple(getattr(settings, name) for name in names)

"""A crawl into a workspace, from its start or from where it was interrupted."""

import logging
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.ingest.comparison import compare
from hiersum.ingest.credentials import left_without, read_authority, read_headers, trusted_origins
from hiersum.ingest.gather import gather
from hiersum.ingest.outage import IF_REAL, blanked, collapse
from hiersum.ingest.settle import settle
from hiersum.ingest.stats import failure_of, stats_of
from hiersum.ingest.walls import wall
from hiersum.model.crawl import CrawlStats
from hiersum.model.frontier import Assignment
from hiersum.model.work import Meanwhile, only_wait
from hiersum.options import Invocation, Settings
from hiersum.store import runs
from hiersum.store.database import Store
from hiersum.tables.url_list import read_url_list
from hiersum.urls import is_web
from hiersum.workspace.folder import Workspace

logger = logging.getLogger(__name__)


def crawl_into(workspace: Workspace, meanwhile: Meanwhile = only_wait) -> CrawlStats:
    store, settings, invocation = workspace.store, workspace.settings, workspace.invocation
    listed = read_url_list(Path(settings.urls)) if settings.urls else []
    starts = [source for source in settings.sources if is_web(source)]
    secret = read_headers(invocation.headers, settings.header_env)
    credentials = dict.fromkeys(trusted_origins(starts or listed[:1]), secret)
    authority = read_authority(settings.ca_file)

    previous = runs.last_crawled(store)
    if not previous:
        workspace.remember()  # So that the folder alone can resume a first crawl.
    run = _start_or_resume(store, settings)
    last, turn = previous.crawl if previous else None, _turn_of(previous, invocation)
    assignment = Assignment(run, last, settings, credentials, authority, turn=turn)
    frontier = gather(store, assignment, listed, invocation, meanwhile)
    for site in left_without(credentials, frontier.pages.values()) if secret else ():
        logger.warning("Your headers were not sent to %s; if they are for it, start there.", site)

    sites = {} if _is_believed(store, invocation) else compare(frontier, settings.sources)
    same_extent = previous is not None and _extent(previous.settings) == _extent(settings)
    failure = wall(frontier, sites, same_extent)
    frontier.keep_last_good(blanked(frontier, sites.values()))
    settle(frontier, settings)

    stats = stats_of(frontier.pages.values(), turn)
    failure = failure or failure_of(frontier.pages.values(), stats)
    if same_extent:
        failure = failure or collapse(frontier, sites, settings.sources)
    runs.finish_crawl(store, run, stats, failure)
    if failure:
        raise HiersumError(failure)
    workspace.remember()
    for page in frontier.pages.values():
        if page.scope and page.state in ("failed", "kept"):
            logger.warning("The start page %s was not read: %s.", page.url, page.why)
    return stats


def _turn_of(previous: runs.RunRecord | None, invocation: Invocation) -> int:
    """Runs' ids have gaps, so quick runs are counted apart. The first crawl is never quick."""
    return previous.stats.quick_runs + 1 if invocation.quick and previous and previous.stats else 0


def _is_believed(store: Store, invocation: Invocation) -> bool:
    """Whether the user has been told that most pages are lost, and answers that this is so."""
    ended = [run for run in runs.history(store) if run.status != "crawling"]
    return invocation.fresh and bool(ended) and (ended[-1].failure or "").endswith(IF_REAL)


def _start_or_resume(store: Store, settings: Settings) -> int:
    for run in runs.history(store):
        if run.status == "crawling":
            if _extent(run.settings) == _extent(settings):
                return run.id
            runs.finish_crawl(store, run.id, CrawlStats(), "It was interrupted, and not resumed.")
    return runs.start_run(store, settings)


def _extent(settings: Settings) -> tuple[object, ...]:
    """The settings that say which pages belong to a crawl."""
    names = "sources urls include exclude max_pages max_depth documents include_noindex"
    return tuple(getattr(settings, name) for name in names.split())

"""A crawl into a workspace, from its start or from where it was interrupted."""

import logging
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.ingest.comparison import Comparison
from hiersum.ingest.credentials import left_without, read_authority, read_headers, trusted_origins
from hiersum.ingest.fallback import fall_back
from hiersum.ingest.gather import gather
from hiersum.ingest.outage import outages
from hiersum.ingest.settle import settle
from hiersum.ingest.stats import failure_of, stats_of, warnings_of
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
    starts = [source for source in settings.sources if is_web(source)]
    secret = read_headers(invocation.headers, settings.header_env)
    needs_first = bool(secret and not starts)
    listed = read_url_list(Path(settings.urls), needs_first) if settings.urls else []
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

    same_extent = previous is not None and _extent(previous.settings) == _extent(settings)
    if _is_believed(store, invocation):
        settle(frontier, settings)
        doubted, outage = 0, None
    else:
        comparison = Comparison(frontier, settings.sources)
        doubted = fall_back(frontier, comparison)
        settle(frontier, settings)
        outage = next(outages(frontier, comparison, same_extent, bool(turn)), None)

    pages = frontier.pages.values()
    stats = stats_of(pages, turn, max(doubted, outage.pages if outage else 0))
    failure = failure_of(pages, stats) or (outage and outage.message) or None
    runs.finish_crawl(store, run, stats, failure)
    if failure:
        raise HiersumError(failure)
    workspace.remember()
    for warning in warnings_of(pages, stats):
        logger.warning("%s", warning)
    return stats


def _turn_of(previous: runs.RunRecord | None, invocation: Invocation) -> int:
    """Runs' ids have gaps, so quick runs are counted apart. The first crawl is never quick."""
    return previous.stats.quick_runs + 1 if invocation.quick and previous and previous.stats else 0


def _is_believed(store: Store, invocation: Invocation) -> bool:
    """Whether the user has been told that pages seem lost, and answers that they are."""
    ended = [run.stats for run in runs.history(store) if run.stats]
    return invocation.fresh and bool(ended and ended[-1].doubted)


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

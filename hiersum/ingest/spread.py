"""A crawl on Dask's workers: one task for each host, so that each host is paced by one process.

The frontier is in the store, so when Dask runs a dead worker's task again, that is a resumption.
"""

from collections.abc import Callable
from concurrent.futures import CancelledError, wait
from dataclasses import replace

from hiersum.ingest.spider import SECONDS_PER_TICK, run_spider
from hiersum.model.frontier import Assignment, Resource
from hiersum.runtime.cluster import connected, worker_threads
from hiersum.store.database import Location, Store
from hiersum.store.frontier import read_pages
from hiersum.urls import origin


def spread_crawl(
    store: Store, assignment: Assignment, address: str, tick: Callable[[], None]
) -> list[str]:
    """Crawl, and return the warnings."""
    warnings: list[str] = []
    with connected(address) as client:

        def run_tasks(shares: list[tuple[str, ...]]) -> None:
            executor = client.get_executor(pure=False)
            parts = [replace(assignment, origins=share) for share in shares]
            waiting = {executor.submit(_crawl_share, store.location, part) for part in parts}
            while waiting:
                tick()
                worker_threads(client)  # It raises if nobody is left to do the work.
                done, waiting = wait(waiting, timeout=SECONDS_PER_TICK)
                warnings.extend(warning for task in done for warning in task.result())

        run_tasks([()])  # Only the start URLs: every task must know the whole scope.
        served: set[Resource] = set()
        # Hosts link to each other, so one that has finished may get more to do.
        while (
            pages := set(filter(_needs_work, read_pages(store, assignment.run).values())) - served
        ):
            run_tasks(sorted({(origin(page.scope or page.url),) for page in pages}))
            served |= pages
    return list(dict.fromkeys(warnings))


def _needs_work(page: Resource) -> bool:
    return page.state == "queued" or page.scope is not None or page.is_unchecked_file


def _crawl_share(location: Location, assignment: Assignment) -> list[str]:
    """The task. Its crawl ends when the command that wanted it does."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def end_if_cancelled() -> None:
        if task.state == "cancelled":
            raise CancelledError

    return run_spider(location, assignment, end_if_cancelled)

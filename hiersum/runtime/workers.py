"""Who does a build's work: this process, one process for each core, or a Dask cluster."""

import ctypes
import gc
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing import current_process
from typing import Any

import loky
from threadpoolctl import threadpool_limits

from hiersum.errors import HiersumError
from hiersum.model.work import HERE, Item, Mapper, Result

PAGES_WORTH_PROCESSES = 1500
"""For fewer pages, starting the workers and their libraries costs more than they save."""
PAGES_WORTH_HELPER = 300
"""For fewer pages, even a process that has started during the crawl saves too little."""
TASKS_PER_WORKER = 4
"""Enough in flight that one slow task leaves no worker idle, and few enough to bound memory."""
IDLE_SECONDS = 5
"""A worker then leaves, and frees its memory for the stages that run here. Fewer cost restarts."""


@contextmanager
def workers(dask: str | None, pages: int) -> Iterator[Mapper]:
    """A `map` for a site of this many pages."""
    chosen: AbstractContextManager[Mapper]
    if dask:
        chosen = _on_cluster(dask)
    elif pages >= PAGES_WORTH_PROCESSES and (cores := loky.cpu_count()) > 1:
        chosen = on_cores(cores)
    else:
        chosen = nullcontext(HERE)
    with working_here(), chosen as mapper:
        yield mapper


@contextmanager
def helper(pages: int, module: str) -> Iterator[Mapper | None]:
    """An eager `map` on a spare core, for a site too small for workers. It loads `module` now."""
    has_spare = loky.cpu_count() > 1 and not current_process().daemon  # A daemon can start none.
    if not (has_spare and PAGES_WORTH_HELPER <= pages < PAGES_WORTH_PROCESSES):
        yield None
        return
    with _processes(1, idle_seconds=None) as pool:
        pool.submit(_load, module)
        yield lambda function, items: pool.map(partial(on_one_thread, function), items)


def _load(module: str) -> None:
    import_module(module)  # The module itself could not be sent back.


@contextmanager
def working_here() -> Iterator[None]:
    """Sums come out in the same order only on the same number of threads, so BLAS gets one.

    That binds the libraries loaded by now: import NumPy and SciPy first.
    """
    with threadpool_limits(1), seldom_collecting():
        yield


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A build makes millions of objects and hardly a cycle, so looking for garbage is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@dataclass(frozen=True)
class ExecutorMap:
    """Unlike `Executor.map`, this takes an item only when there is room for it."""

    executor: futures.Executor
    size: int
    wait: Callable[[Future[Any]], Any] = Future.result

    def __call__(
        self, function: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]:
        _give_back_memory()
        pending: deque[Future[Result]] = deque()
        for item in items:
            # Inside a partial, the item is safe from Dask, which searches arguments for its keys.
            pending.append(self.executor.submit(partial(on_one_thread, function, item)))
            if len(pending) >= TASKS_PER_WORKER * self.size:
                yield self.wait(pending.popleft())
        while pending:
            yield self.wait(pending.popleft())


def _give_back_memory() -> None:
    """glibc keeps what a past stage has freed, and the workers are about to need it."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Another C library.
            ctypes.CDLL(None).malloc_trim(0)


def on_one_thread(function: Callable[[Item], Result], item: Item) -> Result:
    threadpool_limits(1)
    with seldom_collecting():
        return function(item)


@contextmanager
def on_cores(cores: int) -> Iterator[Mapper]:
    with _processes(cores, IDLE_SECONDS) as pool:
        yield ExecutorMap(pool, cores)


@contextmanager
def _processes(count: int, idle_seconds: float | None) -> Iterator[futures.Executor]:
    """Processes that start with the first task, and need no `__main__` guard in the caller."""
    # It takes the workers' caches for leaks. To replace such a worker does no harm.
    warnings.filterwarnings("ignore", category=UserWarning, module="loky.process_executor")
    pool = loky.ProcessPoolExecutor(
        count,
        timeout=idle_seconds,
        initializer=serve_parent,
        initargs=[os.getpid()],
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield pool
    except BrokenExecutor as error:
        raise HiersumError(
            "A worker process died, perhaps for want of memory; "
            "set LOKY_MAX_CPU_COUNT to use fewer of them."
        ) from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    finally:
        pool.shutdown()


def serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and stop when it does, however that comes about."""

    def exit_when_orphaned() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    def spare_survivors(phase: str, info: object) -> None:
        if phase == "stop":
            gc.freeze()

    gc.callbacks.append(spare_survivors)  # They are caches, and loky collects every second.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_orphaned, daemon=True).start()


@contextmanager
def _on_cluster(address: str) -> Iterator[Mapper]:
    from hiersum.runtime import cluster

    with cluster.connected(address) as client:
        threads = sum(cluster.worker_threads(client).values())
        yield ExecutorMap(client.get_executor(pure=False), threads, partial(cluster.result, client))

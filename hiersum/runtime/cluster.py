"""A connection to a Dask cluster that fails with a clear message where Dask would wait for ever."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from typing import Any

from hiersum.errors import HiersumError
from hiersum.model.work import Result

try:
    import dask
    from distributed import Client, KilledWorker
except ImportError as error:
    raise HiersumError('--dask needs Dask; install it with: pip install ".[cluster]"') from error

DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application")
SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 5, 15
"""Then a scheduler is given up. Shorter, and a busy one is taken for lost."""
SECONDS_WITHOUT_WORKERS = 10
"""Long enough for Dask to restart a worker that died."""


class ImpatientClient(Client):
    def start(self, **kwargs: Any) -> None:
        # Dask's own timeout leaves out the handshake, which a port of another kind never answers.
        try:
            Client.start(self, callback_timeout=SECONDS_TO_CONNECT, **kwargs)
        except BaseException:
            _leave(self)
            raise

    def __del__(self) -> None:
        """We have tried to close it. Trying again as Python exits would wait in vain."""


def _leave(client: Client) -> None:
    with suppress(OSError):
        client.close(timeout=SECONDS_TO_CONNECT)


@contextmanager
def connected(address: str) -> Iterator[Client]:
    """A client of a scheduler that has workers, all with this version of hiersum."""
    with _dask_silenced():
        try:
            client: Client = ImpatientClient(  # type: ignore[no-untyped-call]
                address, timeout=SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError, TypeError) as error:
            raise HiersumError(
                f"No Dask scheduler answers at {address}; "
                "start one, and give its address as tcp://HOST:PORT."
            ) from error
        try:
            _check_versions(client)
            yield client
        except KilledWorker as error:
            raise HiersumError(
                "One task killed several Dask workers, perhaps for want of memory; see their logs."
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise _lost_scheduler() from error
        finally:
            _leave(client)


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs tracebacks for what we report in one line, and warns of large batches."""
    with ExitStack() as undo:
        for logger in map(logging.getLogger, DASK_LOGGERS):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            yield


def _check_versions(client: Client) -> None:
    addresses = list(worker_threads(client))
    with _scheduler_answering():
        found = client.run(
            version,
            "hiersum",
            workers=addresses,
            on_error="return",
            callback_timeout=SECONDS_TO_ANSWER,
        )
    ours = version("hiersum")
    for worker, theirs in found.items():
        # A worker that has just died gives an OSError, and Dask will do without it.
        if theirs != ours and not isinstance(theirs, OSError):
            has = f"hiersum {theirs}" if isinstance(theirs, str) else "no hiersum"
            raise HiersumError(f"The Dask worker {worker} has {has}; install {ours} there.")


def worker_threads(client: Client) -> dict[str, int]:
    """Each worker's address and number of threads, as soon as there is a worker."""
    deadline = time.monotonic() + SECONDS_WITHOUT_WORKERS
    while time.monotonic() < deadline:
        if client.status != "running":
            raise _lost_scheduler()
        with _scheduler_answering():
            if threads := client.nthreads(callback_timeout=SECONDS_TO_ANSWER):
                return dict(threads)
        time.sleep(0.2)
    raise HiersumError("The Dask scheduler has no workers; start some with 'dask worker'.")


def result(client: Client, future: Future[Result]) -> Result:
    """Wait for a task of `client.get_executor()`, while there is anyone left to do it."""
    while not wait([future], timeout=1).done:
        worker_threads(client)
    return future.result()


@contextmanager
def _scheduler_answering() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _lost_scheduler() from error


def _lost_scheduler() -> HiersumError:
    return HiersumError("The Dask scheduler was lost; run the command again once it is back.")

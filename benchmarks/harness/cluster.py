"""A Dask scheduler and its workers, on loopback."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness.commands import ENVIRONMENT, scratch

# Dask opens an HTTP port even without a dashboard, so that too must be bound.
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
SECONDS_TO_START = 60


@contextmanager
def cluster(workers: int) -> Iterator[str]:
    """Start this many workers of one thread each, and yield their scheduler's address."""
    from distributed import Client  # The other benchmarks run without the extra.

    with scratch() as folder, ExitStack() as running:
        file = folder / "scheduler.json"
        running.enter_context(dask(folder, "scheduler", "--port", "0", "--scheduler-file", file))
        address = address_in(file)
        for _ in range(workers):
            running.enter_context(dask(folder, "worker", address, "--no-nanny", "--nthreads", "1"))
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=SECONDS_TO_START)
        yield address


@contextmanager
def dask(folder: Path, *arguments: str | Path) -> Iterator[None]:
    words = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    environment = {**ENVIRONMENT, "DASK_TEMPORARY_DIRECTORY": str(folder)}
    with subprocess.Popen(words, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def address_in(file: Path) -> str:
    """Wait for the scheduler to write which port it took."""
    deadline = time.monotonic() + SECONDS_TO_START
    while not (file.exists() and file.read_text().endswith("}")):
        if time.monotonic() > deadline:
            sys.exit(f"The Dask scheduler did not start within {SECONDS_TO_START} seconds.")
        time.sleep(0.1)
    return str(json.loads(file.read_text())["address"])

"""Running the Scrapy project as a child process: Twisted's reactor can start only once."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hiersum.errors import HiersumError
from hiersum.model.frontier import Assignment
from hiersum.model.work import CrawlEndedError, Meanwhile, Pulse, only_wait
from hiersum.store.database import Location

COMMAND = (sys.executable, "-P", "-X", "utf8", "-m", "hiersum.crawler")
SECONDS_PER_TICK = 0.5
"""How often progress is counted. More often loads the store; less often looks stuck."""


def run_spider(
    location: Location,
    assignment: Assignment,
    tick: Callable[[], None],
    meanwhile: Meanwhile = only_wait,
) -> list[str]:
    """Crawl, and return the warnings. `tick` is called often, and may raise to end it."""
    with _environment(assignment.authority) as variables:
        read_end, write_end = os.pipe()
        pipe = subprocess.PIPE
        child = subprocess.Popen(COMMAND, stdin=read_end, stdout=pipe, stderr=pipe, env=variables)
        os.close(read_end)
        # However this process ends, the pipe closes, and the child ends with it.
        with child, os.fdopen(write_end, "wb", buffering=0) as lifeline:
            with suppress(BrokenPipeError):
                pickle.dump((location, assignment), lifeline)
            said, complained = _wait_for(child, tick, partial(meanwhile, assignment.run))
    if child.returncode == 0:
        return said
    if child.returncode == 1 and said:
        raise HiersumError(said[-1])
    cause = complained[-1] if complained and child.returncode > 0 else f"code {child.returncode}"
    raise HiersumError(f"The crawler stopped ({cause}); run the command again to carry on.")


def _wait_for(
    child: subprocess.Popen[bytes], tick: Callable[[], None], work: Callable[[Pulse], None]
) -> list[list[str]]:
    """The lines of the child's standard output, and those of its standard error."""

    def pulse() -> None:
        if child.poll() is not None:
            raise CrawlEndedError
        tick()

    while True:
        with suppress(CrawlEndedError):
            work(pulse)
        with suppress(subprocess.TimeoutExpired):
            outputs = child.communicate(timeout=SECONDS_PER_TICK)
            return [output.decode(errors="replace").splitlines() for output in outputs]


@contextmanager
def _environment(authority: bytes | None) -> Iterator[dict[str, str]]:
    if authority is None:
        yield dict(os.environ)
        return
    with TemporaryDirectory() as folder:
        file = Path(folder, "authority.pem")
        file.write_bytes(authority)
        # OpenSSL trusts a file and a folder, and the system's own must count in neither.
        yield {**os.environ, "SSL_CERT_FILE": str(file), "SSL_CERT_DIR": folder}

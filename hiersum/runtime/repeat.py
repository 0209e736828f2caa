"""Running a job again and again, on a schedule."""

import logging
import multiprocessing
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Timer
from typing import NamedTuple, NoReturn

from hiersum.errors import HiersumError
from hiersum.model.work import Result
from hiersum.runtime.schedule import Schedule
from hiersum.runtime.workers import serve_parent

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 30
"""Sleep does not count the time that a machine is suspended, so look at the clock this often."""
SECONDS_TO_STOP = 10
"""How long a run may tidy up before it is killed."""
SECONDS_PER_FINALIZER = 0.05
"""How long to wait before stopping again. Sooner, and that is dropped too; later, and stops lag."""
SECONDS_FOR_HOOK = 600
"""How long --on-change may take. A hook that hangs would hold up every later run."""


class Task(NamedTuple):
    job: Callable[[], object]
    schedule: Schedule
    name: str = ""


def repeat(
    tasks: Sequence[Task],
    announce: Callable[[Task, datetime], None],
    clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    sleep: Callable[[float], None] = time.sleep,
) -> NoReturn:
    """Do each job now, and whenever it is due. Any number of missed times make one run."""
    due = dict.fromkeys(tasks, clock())
    while True:
        task = min(due, key=due.__getitem__)
        while (seconds := (due[task] - clock()).total_seconds()) > 0:
            sleep(min(seconds, LONGEST_SLEEP))
        started = clock()
        try:
            task.job()
        except (HiersumError, OSError) as error:
            logger.warning("The run%s failed: %s", task.name and f" of {task.name}", error)
        due[task] = task.schedule(started)
        announce(task, max(due[task], clock()))


def in_own_process(job: Callable[[], Result]) -> Result:
    """Whatever memory the job takes goes back to the system, and no crash of it is ours."""
    context = multiprocessing.get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=_report, args=(job, writer, os.getpid()))
    with reader:
        with writer:
            child.start()
        try:
            outcome: Result | Exception = reader.recv()
        except EOFError:
            outcome = HiersumError("Its process died; the next run carries on where it stopped.")
        except BaseException:
            child.terminate()
            raise
        finally:
            child.join(SECONDS_TO_STOP)
            child.kill()
            child.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _report(job: Callable[[], object], writer: Connection, parent: int) -> None:
    serve_parent(parent)
    signal.signal(signal.SIGTERM, stop)
    try:
        writer.send(job())
    except (HiersumError, OSError) as error:
        writer.send(error)


def stop(_signal: int, _frame: object) -> NoReturn:
    """A signal handler that unwinds the stack once, and lets nothing interrupt that."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    sys.unraisablehook = _stop_again
    sys.exit(0)


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a finalizer, and the signal may have come during one."""
    if lost.exc_type is SystemExit:
        signal.signal(signal.SIGTERM, stop)
        Timer(SECONDS_PER_FINALIZER, os.kill, (os.getpid(), signal.SIGTERM)).start()


def hook_words(command: str) -> list[str]:
    """The words of a command, split as a shell would. No shell ever runs it."""
    try:
        program, *arguments = shlex.split(command)
    except ValueError as error:
        raise HiersumError(f"'{command}' is no command; check its quotes.") from error
    program = os.path.expanduser(program)  # noqa: PTH111 (Path would drop a leading "./")
    if not shutil.which(program):
        raise HiersumError(f"'{program}' is no program that can be run; give its full path.")
    return [program, *arguments]


def run_hook(words: Sequence[str], changes: Path) -> None:
    try:
        subprocess.run(
            [*words, changes], stdin=subprocess.DEVNULL, timeout=SECONDS_FOR_HOOK, check=True
        )
    # Only the program is named, as its arguments may hold a secret.
    except subprocess.CalledProcessError as error:
        logger.warning("%s failed with exit code %d.", words[0], error.returncode)
    except subprocess.TimeoutExpired:
        logger.warning("%s was stopped after %d seconds.", words[0], SECONDS_FOR_HOOK)
    except OSError as error:
        logger.warning("%s could not be run: %s.", words[0], error.strerror)

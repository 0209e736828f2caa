"""Documents are read in a process of their own, so that a crash or a hang costs one file.

It is a plain subprocess, which even a daemonic worker may start. It serves one file after
another, and ends when its input closes: when it has been idle for a moment, or its parent dies.
"""

import atexit
import faulthandler
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic

from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats.document import Document

MAX_SECONDS = 180.0
"""For one file. Lower, and a busy machine gives up on a manual of thousands of pages."""
MAX_MEMORY = 2 * 2**30
"""A few kilobytes can unpack to any size. Lower, and a book of thousands of pages fails."""
IDLE_SECONDS = 2
"""Lower, and files that come one by one each pay for a new process."""


class ReaderProcess:
    def __init__(self) -> None:
        self.lock = Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.idle = Timer(IDLE_SECONDS, self.stop)

    def read(self, module: str, body: Body, seconds: float = MAX_SECONDS) -> Document:
        """What `document(body)` of that module gives."""
        with self.lock:
            self.idle.cancel()
            answer = self.ask(module, body, seconds)
            self.idle = Timer(IDLE_SECONDS, self.stop)
            self.idle.daemon = True
            self.idle.start()
        if isinstance(answer, NoPageError):
            raise answer
        return answer

    def ask(self, module: str, body: Body, seconds: float) -> Document | NoPageError:
        if self.process and self.process.poll() is not None:
            self.end()
        process = self.process = self.process or _start()
        deadline = monotonic() + seconds
        assert process.stdin and process.stdout
        try:
            pickle.dump((module, body, seconds), process.stdin)
            process.stdin.flush()
            answer: Document | NoPageError = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            late = monotonic() >= deadline
            self.end()
            cause = f"not read within {seconds:g} seconds" if late else "its reader crashed"
            return NoPageError(Reason.UNREADABLE, f"unreadable: {cause}")
        except BaseException:  # Its answer would be taken for the next file's.
            self.end()
            raise
        return answer

    def stop(self) -> None:
        with self.lock:
            self.end()

    def end(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    program = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
    return subprocess.Popen(
        [sys.executable, "-c", program, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must not pass for a crash, which would be remembered.
    )


def serve() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit holds already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    gc.set_threshold(200_000)  # A file's tree lives until its end, so most searches find nothing.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints is no answer.
    requests: SimpleQueue[tuple[str, Body, float]] = SimpleQueue()
    Thread(target=_listen, args=[requests.put], daemon=True).start()
    while True:
        module, body, seconds = requests.get()
        faulthandler.dump_traceback_later(seconds, exit=True)  # It fires in native code too.
        answer = _attempt(module, body)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _listen(put: Callable[[tuple[str, Body, float]], None]) -> None:
    try:
        while True:
            put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(module: str, body: Body) -> Document | NoPageError:
    try:
        document: Document = import_module(module).document(body)
    except NoPageError as error:
        return error
    except MemoryError:
        return NoPageError(Reason.TOO_LARGE, f"needs more than {MAX_MEMORY >> 30} GiB of memory")
    except Exception as error:  # A format's library may fail in any way on an odd file.
        return NoPageError(Reason.UNREADABLE, f"unreadable: {type(error).__name__}")
    return document


READER_PROCESS = ReaderProcess()
atexit.register(READER_PROCESS.end)

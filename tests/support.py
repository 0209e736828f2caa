"""What many tests share."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import warm

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples" / "site"
HIERSUM = Path(sys.executable).with_name("hiersum")
WARM_SOCKET = []


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format, *args):
        """Say nothing."""


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def warmly(program, *arguments):
    """The words that run Python code in a process that has the libraries loaded."""
    return [*warm.words(WARM_SOCKET[0], program), *map(str, arguments)]


def command(*arguments, code=0, **options):
    """Run the installed command, and check its exit code and that it showed no traceback."""
    # Another environment, or limits on the process, must hold from its very start.
    is_plain = options.keys() <= {"cwd", "input"}
    start = warmly(warm.COMMAND_LINE) if is_plain else [HIERSUM]
    words = [*start, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def missing(reason):
    """Skip a test for want of a program, except in CI, where none may be missing."""
    if os.environ.get("HIERSUM_TEST_EVERYTHING"):
        pytest.fail(reason)
    pytest.skip(reason)

"""A reader that stops early, as in `hiersum run ... 2>&1 | head`, is no error and stops no job."""

import io
import sys
from typing import Any, TextIO


class Pipe(io.FileIO):
    """Any other failure is raised once, so that the flush at exit does not meet it again."""

    failed = False

    def write(self, content: Any, /) -> int:
        try:
            return len(content) if self.failed else super().write(content)
        except BrokenPipeError:
            return len(content)
        except OSError:
            self.failed = True
            raise


def outlast_readers() -> None:
    """From now on, discard what is written to a closed standard output or error."""
    sys.stdout, sys.stderr = _outlasting(sys.stdout), _outlasting(sys.stderr)


def _outlasting(stream: TextIO) -> TextIO:
    if not stream or stream not in (sys.__stdout__, sys.__stderr__) or stream.isatty():
        return stream
    pipe = io.BufferedWriter(Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, "backslashreplace", line_buffering=True)

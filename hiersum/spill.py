"""Bytes that wait on disk, where a large site's would not fit in memory."""

import os
import weakref
from tempfile import TemporaryFile
from threading import Lock
from typing import Any

from msgspec import Struct


class Spilled(Struct, frozen=True, gc=False):
    """`bytes()` reads it. Sent to another process, it arrives as those bytes."""

    spill: Any
    start: int
    size: int

    def __bytes__(self) -> bytes:
        with self.spill.lock:  # A pool pickles its tasks in a thread.
            self.spill.file.seek(self.start)
            return bytes(self.spill.file.read(self.size))

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)


class Spill:
    """A nameless temporary file, which lasts as long as anything in it is in use."""

    def __init__(self) -> None:
        self.file = TemporaryFile()  # noqa: SIM115
        self.lock = Lock()
        weakref.finalize(self, self.file.close)

    def add(self, content: bytes | Spilled) -> bytes | Spilled:
        if isinstance(content, Spilled) or not content:
            return content
        return Spilled(self, self.file.seek(0, os.SEEK_END), self.file.write(content))

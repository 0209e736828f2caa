"""Writing a file so that a reader, a crash or a full disk never meets half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hiersum.errors import HiersumError


def write_atomically(path: Path, content: str) -> None:
    with writing_to(path):
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must stay.
            path.write_text(content, encoding="utf-8", newline="")
        else:
            replace(path.resolve(), content)


def replace(path: Path, content: str) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HiersumError(
            f"Cannot write to {path}: {error.strerror}; mend that, or write elsewhere."
        ) from error

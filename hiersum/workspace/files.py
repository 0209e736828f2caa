"""Writing files so that a reader, a crash or a full disk never meets half of one."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from hiersum.errors import HiersumError


def write_atomically(path: Path, content: str) -> None:
    with replacing({path: content}):
        pass


@contextmanager
def replacing(files: Mapping[Path, Iterable[str]]) -> Iterator[None]:
    """Write them all under other names first. They take their places if the block succeeds."""
    with ExitStack() as drafts:
        for path, content in files.items():
            drafts.enter_context(_drafted(path.resolve(), content))
        yield


@contextmanager
def _drafted(path: Path, content: Iterable[str]) -> Iterator[None]:
    if path.is_dir():
        raise HiersumError(f"Cannot write to {path}, which is a folder; move it away.")
    draft = path.with_name(f".{path.name}.partial")
    with writing_to(path):
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines([content] if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            yield
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HiersumError(
            f"Cannot write to {path}: {error.strerror}; mend that, or write elsewhere."
        ) from error

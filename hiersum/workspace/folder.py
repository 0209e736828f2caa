"""A workspace: the folder that holds a site's settings, store and latest results.

It is also the one way for settings and services to reach a stage that does I/O.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hiersum.errors import HiersumError
from hiersum.meaning import embedder
from hiersum.options import Invocation, Settings
from hiersum.store.content import holds_pages
from hiersum.store.database import FORMAT, Store, migrated_copy
from hiersum.store.pruning import prune
from hiersum.workspace.destination import destination
from hiersum.workspace.files import writing_to
from hiersum.workspace.settings_file import (
    SETTINGS_FILE,
    is_workspace,
    read_settings,
    write_settings,
)
from hiersum.workspace.storage import has_store, location, with_store

LOCK_FILE = ".lock"
RESULT_FILES = ("tree.json", "report.html", "changes.json", "changes.atom")
PLAIN = Invocation()

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Workspace:
    folder: Path
    settings: Settings
    store: Store
    remembered: Settings = field(default_factory=Settings)
    """The settings as they were before this command."""
    invocation: Invocation = PLAIN

    def remember(self) -> None:
        """Save the settings, once a job has shown that they work."""
        write_settings(self.folder, self.settings, self.remembered)


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    """An existing workspace, for reading. It stays as it is now, whatever other commands write."""
    settings = read_settings(folder)
    lack = "has lost its store" if (folder / RESULT_FILES[0]).exists() else "holds no pages yet"
    no_store = HiersumError(f"{folder} {lack}; get its pages with 'hiersum run {folder}'.")
    if not has_store(settings, folder):
        raise no_store
    with ExitStack() as opened:
        store = opened.enter_context(closing(Store(location(settings, folder), reading=True)))
        if not (format := store.format()):
            raise no_store
        if format != FORMAT and not _migrate(folder, store):
            store = opened.enter_context(migrated_copy(store))
        with store.transaction():
            yield Workspace(folder, settings, store, settings)


def _migrate(folder: Path, store: Store) -> bool:
    """False for a file that is read-only or in use, as by a crawl of the older release."""
    if store.location.schema:
        with store.exclusively():
            store.prepare()
        return True
    with suppress(HiersumError), locked(folder):
        store.prepare()
        return True
    return False


@contextmanager
def claim_workspace(
    sources: Sequence[str],
    output: Path | None,
    options: Mapping[str, Any],
    invocation: Invocation = PLAIN,
) -> Iterator[Workspace]:
    """A workspace to ourselves, with `options` laid over the settings that it remembers.

    With no sources, `output` must be a workspace already. A new workspace is taken away again
    unless its job stores a page, or succeeds and remembers its settings. Old runs are pruned
    after a job that succeeds.
    """
    folder, remembered, settings = destination(sources, output, options)
    if options.get("embeddings"):
        embedder(settings.embeddings)  # A wrong name is refused before it is remembered.
    settings = with_store(settings, folder, options.get("store"))
    store = Store(location(settings, folder, options.get("store")))
    had_tree = is_workspace(folder) and any((folder / name).exists() for name in RESULT_FILES)
    with locked(folder), closing(store), store.exclusively():
        if had_tree and not (has_store(settings, folder) and store.format()):
            _start_anew(folder, settings, store)
        new, succeeded = not is_workspace(folder), False
        store.prepare()
        try:
            yield Workspace(folder, settings, store, remembered, invocation)
            succeeded = True
            prune(store, settings.keep)
        finally:
            if new and not (succeeded and is_workspace(folder)):
                _discard_if_empty(folder, store)


def _start_anew(folder: Path, settings: Settings, store: Store) -> None:
    """A new store gives the old ids to other topics, so no correction may name one."""
    gone = f"The store {store.location} is gone"
    if settings.named_topics:
        raise HiersumError(
            f"{gone}, and with it the topics that your corrections name; put it back, "
            f"or remove them from {folder / SETTINGS_FILE} to start anew."
        )
    logger.warning("%s, so the history and the ids of topics start anew.", gone)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that comes about."""
    made = not folder.exists()
    lock = FileLock(folder / LOCK_FILE, blocking=False)
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise HiersumError(
                f"{folder} is in use by another hiersum command; wait for it, or stop it."
            ) from None
    try:
        yield
    finally:
        if not is_workspace(folder):
            with suppress(OSError):
                (folder / LOCK_FILE).unlink()
                if made:
                    folder.rmdir()
        lock.release()


def _discard_if_empty(folder: Path, store: Store) -> None:
    with suppress(HiersumError):  # The job's own failure is the one to report.
        if not holds_pages(store):
            store.drop()
            (folder / SETTINGS_FILE).unlink(missing_ok=True)

"""A workspace: the folder that holds a site's settings, store and latest results."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from hiersum.errors import HiersumError
from hiersum.options import Settings, checked
from hiersum.store.database import Location, Store

SETTINGS_FILE = "hiersum.toml"
STORE_FILE = "store.sqlite"


@dataclass(frozen=True)
class Workspace:
    folder: Path
    settings: Settings
    store: Store

    def remember(self) -> None:
        """Save the settings, once a job has shown that they work."""
        (self.folder / SETTINGS_FILE).write_text(tomlkit.dumps(msgspec.to_builtins(self.settings)))


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    """An existing workspace, for reading. Another command may be at work in it."""
    with claim_workspace([], folder, {}) as workspace:
        yield workspace


@contextmanager
def claim_workspace(
    sources: Sequence[str], output: Path | None, options: Mapping[str, Any]
) -> Iterator[Workspace]:
    """A workspace to ourselves, with `options` laid over the settings that it remembers.

    With no sources, `output` must be a workspace already.
    """
    folder = output or Path("output/site")
    file = folder / SETTINGS_FILE
    if not sources and not file.exists():
        raise HiersumError(f"{folder} is no workspace; make one with 'hiersum run'.")
    folder.mkdir(parents=True, exist_ok=True)
    values = tomlkit.loads(file.read_text()).unwrap() if file.exists() else {}
    values |= {**options, "sources": sources} if sources else options
    with closing(Store(Location.of_file(folder / STORE_FILE))) as store:
        store.prepare()
        yield Workspace(folder, checked(Settings, values, str(file)), store)

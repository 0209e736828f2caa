"""Which store a workspace uses. A password is taken where it is given, and never remembered."""

import os
import secrets
from pathlib import Path

from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.options import Settings
from hiersum.store.database import Location
from hiersum.store.postgres import has_password, without_password

STORE_FILE = "store.sqlite"
STORE_VARIABLE = "HIERSUM_STORE"


def has_store(settings: Settings, folder: Path) -> bool:
    return bool(settings.store_schema) if settings.store else (folder / STORE_FILE).exists()


def with_store(settings: Settings, folder: Path, given: str | None) -> Settings:
    """The store is chosen once, when the workspace has none."""
    new = not has_store(settings, folder)
    chosen = given or (os.environ.get(STORE_VARIABLE) if new and not settings.store else None)
    store = without_password(chosen) if chosen else settings.store
    if store != settings.store and not new:
        raise HiersumError(
            f"{folder} keeps its pages in {settings.store or STORE_FILE}; "
            "leave out --store, or start again in a new folder."
        )
    if store and not settings.store_schema:
        settings = replace(settings, store_schema=f"hiersum_{secrets.token_hex(8)}")
    return replace(settings, store=store)


def location(settings: Settings, folder: Path, given: str | None = None) -> Location:
    if not settings.store:
        return Location.of_file(folder / STORE_FILE)
    if has_password(settings.store):
        raise HiersumError(
            f"The key 'store' of {folder} holds a password; move it to PGPASSWORD or ~/.pgpass."
        )
    offered = filter(None, [given, os.environ.get(STORE_VARIABLE)])
    same = (url for url in offered if without_password(url) == without_password(settings.store))
    return Location(next(same, settings.store), settings.store_schema)

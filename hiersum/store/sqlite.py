"""The default store: one file in the workspace."""

import os
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from sqlalchemy import Engine, Insert, QueuePool, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert

REMEDY = "check the disk and the file's rights, or start again in a new folder"


def open_engine(path: Path, reading: bool) -> Engine:
    # Even a reader keeps an index of the log beside the file, unless told that nothing changes.
    uri = path.as_uri() + ("?immutable=1" if reading and _is_frozen(path) else "")
    return _reading_engine(uri) if reading else _new_engine(uri)


@lru_cache(maxsize=8)
def _reading_engine(uri: str) -> Engine:
    """Kept for its compiled statements, a third of a query's time. Its connections are closed."""
    return _new_engine(uri)


def _new_engine(uri: str) -> Engine:
    def connect() -> sqlite3.Connection:
        # We begin transactions ourselves: sqlite3 would run a migration's DDL outside of one.
        connection = sqlite3.connect(
            uri, uri=True, timeout=30, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    engine = create_engine("sqlite://", creator=connect, poolclass=QueuePool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _is_frozen(path: Path) -> bool:
    is_writable = os.access(path.parent, os.W_OK) and os.access(path, os.W_OK)
    return not (is_writable or Path(f"{path}-wal").exists())


def set_up(engine: Engine) -> None:
    """Let pruning shrink the file, and let readers read while a crawl writes."""
    with closing(engine.raw_connection()) as connection:
        connection.executescript("PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL")


def copy(engine: Engine, target: Path) -> None:
    """Unlike a copy of the file, this is whole while another command writes."""
    with closing(engine.raw_connection()) as connection:
        connection.cursor().execute("VACUUM INTO ?", [str(target)])


def insert_new(table: Table) -> Insert:
    return insert(table).on_conflict_do_nothing()

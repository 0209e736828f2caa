"""Opening a store, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Insert, Table, create_engine, event, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from hiersum.errors import HiersumError

FORMAT = "1"
"""The latest revision in migrations/versions."""
FORMAT_TABLE = "hiersum_format"


@dataclass(frozen=True)
class Location:
    """All that another process needs to open the same store."""

    url: str = field(repr=False)
    schema: str | None = None

    @classmethod
    def of_file(cls, path: Path) -> "Location":
        return cls(URL.create("sqlite", database=str(path.resolve())).render_as_string())


class Store:
    def __init__(self, location: Location) -> None:
        self.location = location
        self.engine = create_engine(location.url, connect_args={"timeout": 30})
        event.listen(self.engine, "connect", take_over_transactions)
        event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise HiersumError(f"The store cannot be used: {cause}.") from error

    def insert_new(self, table: Table) -> Insert:
        """An INSERT that passes over the rows that are there already."""
        return sqlite.insert(table).on_conflict_do_nothing()

    def prepare(self) -> None:
        """Make or migrate the tables. A foreign or newer database is refused untouched."""
        with self.transaction() as connection:
            found = stored_format(connection)
        if found == FORMAT:
            return
        from hiersum.store.migrations import upgrade  # Alembic is slow to import.

        with self.transaction() as connection:
            upgrade(connection)
        with self.engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")


def take_over_transactions(connection: Any, _record: object) -> None:
    # Left to itself, sqlite3 runs a migration's DDL outside its transaction.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = NORMAL")


def stored_format(connection: Connection) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if FORMAT_TABLE not in tables:
        raise HiersumError("The store's database belongs to another program; use another one.")
    found = str(connection.scalar(text(f"SELECT version_num FROM {FORMAT_TABLE}")))
    if not found.isdecimal() or int(found) > int(FORMAT):
        raise HiersumError(f"The store has format {found}, from a newer hiersum; upgrade hiersum.")
    return found

"""Opening a store, on SQLite or PostgreSQL."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from sqlalchemy import Connection, Insert, Table, inspect, text
from sqlalchemy.exc import DBAPIError

from hiersum.errors import HiersumError
from hiersum.store import postgres, sqlite
from hiersum.store.schema import metadata

FORMAT = "3"
"""The latest revision in migrations/versions."""
FORMAT_TABLE = "hiersum_format"
ROWS_PER_QUERY = 200
"""More, and a batch of large bodies takes much memory. Fewer, and the queries take much time."""

Row = TypeVar("Row")


@dataclass(frozen=True)
class Location:
    """All that another process needs to open the same store: a path, or a URL and a schema."""

    address: str = field(repr=False)
    schema: str | None = None

    @classmethod
    def of_file(cls, path: Path) -> "Location":
        return cls(os.path.realpath(path))

    def __str__(self) -> str:
        return postgres.without_password(self.address) if self.schema else self.address


class Store:
    """A store opened for `reading` caches nothing, as another command may be writing to it."""

    def __init__(self, location: Location, reading: bool = False) -> None:
        self.location = location
        self.reading = reading
        self.current = threading.local()
        if location.schema:
            self.engine = postgres.open_engine(location.address, location.schema, reading)
        else:
            self.engine = sqlite.open_engine(Path(location.address), reading)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Inside another, this is a part of that one."""
        if outer := getattr(self.current, "connection", None):
            yield outer
            return
        with self.plain_errors(), self.engine.begin() as connection:
            self.current.connection = connection
            try:
                yield connection
            finally:
                self.current.connection = None

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
            remedy = postgres.REMEDY if self.location.schema else sqlite.REMEDY
            message = f"The store {self.location} cannot be used: {cause}; {remedy}."
            raise HiersumError(message) from error

    def insert_new(self, table: Table) -> Insert:
        """An INSERT that passes over the rows that are there already."""
        return postgres.insert_new(table) if self.location.schema else sqlite.insert_new(table)

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """Keep out copies of the workspace, which the lock on its folder knows nothing of."""
        with ExitStack() as locks:
            if schema := self.location.schema:
                with self.plain_errors():
                    ours = locks.enter_context(postgres.advisory_lock(self.engine, schema))
                if not ours:
                    raise HiersumError(
                        f"Schema {schema} of {self.location} is in use by another hiersum command; "
                        "wait for it, or stop it."
                    )
            yield

    def drop(self) -> None:
        if self.location.schema:
            with self.transaction() as connection:
                postgres.drop(connection, self.location.schema)
        else:
            self.close()
            Path(self.location.address).unlink()

    def format(self) -> str | None:
        """None if the store is yet to be made. A foreign or newer one is refused untouched."""
        with self.transaction() as connection:
            tables = inspect(connection).get_table_names()
            if not tables:
                return None
            if FORMAT_TABLE not in tables:
                raise HiersumError(
                    f"The store {self.location} belongs to another program; use another one."
                )
            found = str(connection.scalar(text(f"SELECT version_num FROM {FORMAT_TABLE}")))
        if not found.isdecimal() or int(found) > int(FORMAT):
            raise HiersumError(
                f"The store {self.location} has format {found}, of a newer hiersum; upgrade."
            )
        return found

    def prepare(self) -> None:
        """Make or migrate the tables, in one transaction."""
        if (found := self.format()) == FORMAT:
            return
        if not self.location.schema:
            with self.plain_errors():
                sqlite.set_up(self.engine)
        with self.transaction() as connection:
            if self.location.schema:
                postgres.set_up(connection, self.location.schema)
            if found is None:
                _create_tables(connection)
            else:
                from hiersum.store.migrations import upgrade  # Alembic is slow to import.

                upgrade(connection)


def _create_tables(connection: Connection) -> None:
    """As all the migrations would leave them."""
    metadata.create_all(connection, checkfirst=False)
    connection.execute(text(f"CREATE TABLE {FORMAT_TABLE} (version_num VARCHAR(32) PRIMARY KEY)"))
    connection.execute(text(f"INSERT INTO {FORMAT_TABLE} VALUES ('{FORMAT}')"))


def batches(rows: Iterable[Row], size: int = ROWS_PER_QUERY) -> Iterator[list[Row]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, size)), [])


@contextmanager
def migrated_copy(store: Store) -> Iterator[Store]:
    """A passing copy of a SQLite store, in today's format."""
    with TemporaryDirectory() as folder:
        with store.plain_errors():
            sqlite.copy(store.engine, file := Path(folder, "copy"))
        with closing(Store(Location.of_file(file), reading=True)) as copy:
            copy.prepare()
            yield copy

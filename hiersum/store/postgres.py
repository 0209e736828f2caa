"""The shared store: one schema of a PostgreSQL database for each workspace."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, func, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.schema import CreateSchema, DropSchema

from hiersum.errors import HiersumError

REMEDY = "check the server, and the password in PGPASSWORD or HIERSUM_STORE"
# It does not quote the URL: where that cannot be parsed, its password cannot be hidden.
MALFORMED = (
    "The store is no PostgreSQL URL; write it as postgresql://USER@HOST:PORT/DATABASE, "
    "with %40 for any other @."
)
SECRETS = ("password", "sslpassword")

# A server that is unreachable, or vanishes without a word, is given up within seconds.
# The URL's own parameters take precedence.
DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
    "client_encoding": "utf8",
    "application_name": "hiersum",
}


def _parsed(text: str) -> URL:
    try:
        url = make_url(text)
        (url.host or "").encode("idna")  # As the resolver will.
    except (ArgumentError, ValueError):
        raise HiersumError(MALFORMED) from None
    if url.get_backend_name() not in ("postgres", "postgresql") or text.count("@") > 1:
        raise HiersumError(MALFORMED)
    return url.set(drivername="postgresql")


def has_password(text: str) -> bool:
    url = _parsed(text)
    return url.password is not None or any(secret in url.query for secret in SECRETS)


def without_password(text: str) -> str:
    return _parsed(text)._replace(password=None).difference_update_query(SECRETS).render_as_string()


def open_engine(text: str, schema: str, reading: bool = False) -> Engine:
    """A reader's transaction sees one build throughout, as it does in SQLite."""
    url = _parsed(text)
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**DEFAULTS, **url.query}),
            isolation_level="REPEATABLE READ" if reading else "READ COMMITTED",
        )
    except ArgumentError:
        raise HiersumError(MALFORMED) from None
    except ImportError as error:
        raise HiersumError(
            'A PostgreSQL store needs psycopg; install it with: pip install ".[cluster]"'
        ) from error

    @event.listens_for(engine, "connect", insert=True)
    def enter_schema(connection: Any, _record: object) -> None:
        connection.execute("SELECT set_config('search_path', quote_ident(%s), false)", [schema])
        connection.commit()

    return engine


def set_up(connection: Connection, schema: str) -> None:
    # IF NOT EXISTS would still ask for the right to make schemas.
    if connection.scalar(func.current_schema().select()) is None:
        connection.execute(CreateSchema(schema))


def drop(connection: Connection, schema: str) -> None:
    connection.execute(DropSchema(schema, cascade=True))


def insert_new(table: Table) -> Insert:
    from sqlalchemy.dialects.postgresql import insert  # Slow to import, and seldom needed.

    return insert(table).on_conflict_do_nothing()


@contextmanager
def advisory_lock(engine: Engine, schema: str) -> Iterator[bool]:
    """Whether the schema is ours alone. The server frees it when our connection ends."""
    key = int.from_bytes(hashlib.sha256(schema.encode()).digest()[:8], signed=True)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            yield bool(connection.scalar(func.pg_try_advisory_lock(key).select()))
        finally:
            connection.invalidate()

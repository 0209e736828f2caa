"""What each run changed. It is kept even when the run is not."""

from collections.abc import Iterator

from sqlalchemy import func, select

from hiersum.changes.records import Changes
from hiersum.packing import pack, unpack
from hiersum.store.database import Store
from hiersum.store.schema import changes


def save_changes(store: Store, found: Changes) -> None:
    row = {"run": found.run, "since": found.since, "time": found.time, "empty": not found}
    with store.transaction() as connection:
        connection.execute(changes.insert().values(content=pack(found), **row))


def stored_changes(store: Store, most: int, until: int, with_empty: bool = True) -> list[Changes]:
    """The changes of the last built runs up to run `until`, newest first."""
    query = select(changes.c.content).where(changes.c.run <= until)
    query = query if with_empty else query.where(~changes.c.empty)
    with store.transaction() as connection:
        packed = connection.scalars(query.order_by(changes.c.run.desc()).limit(most))
        return [unpack(content, Changes) for content in packed]


def changes_after(store: Store, run: int) -> Iterator[Changes]:
    """Those of the later runs, oldest first. A first run has nothing to be compared with."""
    query = select(changes.c.content).where(changes.c.run > run, changes.c.since.is_not(None))
    with store.transaction() as connection:
        packed = connection.scalars(query.order_by(changes.c.run)).all()
    return (unpack(content, Changes) for content in packed)


def last_run_before(store: Store, time: str) -> int:
    """The last run that built a tree before this time, or 0."""
    with store.transaction() as connection:
        return connection.scalar(select(func.max(changes.c.run)).where(changes.c.time < time)) or 0


def first_run_time(store: Store) -> str | None:
    """When the first tree was built, if the record goes back so far."""
    query = select(changes.c.time, changes.c.since).order_by(changes.c.run).limit(1)
    with store.transaction() as connection:
        first = connection.execute(query).first()
    return first.time if first and first.since is None else None

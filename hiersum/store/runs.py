"""The history of runs, and their trees."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from sqlalchemy import Connection, func, select

from hiersum.model.changes import Changes
from hiersum.model.crawl import Account
from hiersum.options import Settings
from hiersum.packing import pack, unpack
from hiersum.store.database import Store
from hiersum.store.schema import runs, trees


@dataclass(frozen=True)
class RunRecord:
    id: int
    crawl: int
    status: Literal["crawling", "crawled", "built", "failed"]
    started: str
    finished: str | None
    settings: Settings
    account: Account | None
    failure: str | None
    tree: str | None


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def history(store: Store) -> list[RunRecord]:
    """Every kept run, oldest first."""
    columns = (column for column in runs.c if column is not runs.c.changes)
    with store.transaction() as connection:
        rows = connection.execute(select(*columns).order_by(runs.c.id))
        return [msgspec.convert(row, RunRecord, from_attributes=True) for row in rows]


def last_crawled(store: Store) -> RunRecord | None:
    """The latest run whose crawl is whole."""
    return next(
        (run for run in reversed(history(store)) if run.status in ("crawled", "built")), None
    )


def last_built(store: Store) -> RunRecord | None:
    return next((run for run in reversed(history(store)) if run.status == "built"), None)


def start_run(store: Store, settings: Settings) -> int:
    with store.transaction() as connection:
        return add_run(connection, status="crawling", settings=settings)


def finish_crawl(store: Store, run: int, account: Account, failure: str | None = None) -> None:
    status = "failed" if failure else "crawled"
    values = {"status": status, "account": msgspec.to_builtins(account), "failure": failure}
    with store.transaction() as connection:
        connection.execute(runs.update().where(runs.c.id == run).values(finished=now(), **values))


def next_built(store: Store, crawled: RunRecord) -> int:
    """The id that `save_tree` will give: a run that has its tree never changes."""
    return crawled.id if crawled.status == "crawled" else history(store)[-1].id + 1


def save_tree(
    store: Store, crawled: RunRecord, settings: Settings, key: str, content: bytes, changes: Changes
) -> None:
    """Record the tree of the pages of `crawled`, as run `changes.run`."""
    with store.transaction() as connection:
        connection.execute(store.insert_new(trees).values(id=key, content=content))
        if changes.run != crawled.id:
            account = msgspec.to_builtins(crawled.account)
            add_run(connection, "crawled", settings, crawl=crawled.crawl, account=account)
        built = runs.update().where(runs.c.id == changes.run)
        built = built.values(status="built", finished=changes.time, tree=key, changes=pack(changes))
        connection.execute(built.values(settings=msgspec.to_builtins(settings)))


def add_run(connection: Connection, status: str, settings: Settings, **values: Any) -> int:
    run = int(connection.scalar(select(func.max(runs.c.id))) or 0) + 1
    row = {"id": run, "crawl": run, "status": status, "settings": msgspec.to_builtins(settings)}
    connection.execute(runs.insert().values(started=now(), **row | values))
    return run


def stored_tree(store: Store, key: str) -> bytes:
    with store.transaction() as connection:
        content = connection.execute(select(trees.c.content).where(trees.c.id == key))
        return bytes(content.scalar_one())


def stored_changes(store: Store, most: int, until: int) -> list[Changes]:
    """The changes of the last built runs up to run `until`, newest first."""
    query = select(runs.c.changes).where(runs.c.status == "built", runs.c.id <= until)
    with store.transaction() as connection:
        packed = connection.scalars(query.order_by(runs.c.id.desc()).limit(most))
        return [unpack(content, Changes) for content in packed]

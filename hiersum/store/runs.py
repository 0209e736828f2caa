"""The history of runs, and their trees."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

import msgspec
from sqlalchemy import func, select

from hiersum.model.crawl import CrawlStats
from hiersum.options import Settings
from hiersum.packing import fingerprint
from hiersum.store.database import Store
from hiersum.store.pages_history import fold_crawl
from hiersum.store.schema import runs, trees


@dataclass(frozen=True)
class RunRecord:
    id: int
    crawl: int
    status: Literal["crawling", "crawled", "built", "failed"]
    started: str
    finished: str | None
    settings: Settings
    stats: CrawlStats | None
    failure: str | None
    tree: str | None


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def history(store: Store) -> list[RunRecord]:
    """Every kept run, oldest first."""
    with store.transaction() as connection:
        rows = connection.execute(select(runs).order_by(runs.c.id))
        return [msgspec.convert(row, RunRecord, from_attributes=True) for row in rows]


def last_crawled(store: Store) -> RunRecord | None:
    """The last run of the latest whole crawl. A build may have overtaken a crawl that resumed."""
    whole = (run for run in history(store) if run.status in ("crawled", "built"))
    return max(whole, key=lambda run: (run.crawl, run.id), default=None)


def last_built(store: Store) -> RunRecord | None:
    return next((run for run in reversed(history(store)) if run.status == "built"), None)


def start_run(store: Store, settings: Settings) -> int:
    with store.transaction() as connection:
        run = int(connection.scalar(select(func.max(runs.c.id))) or 0) + 1
        record = RunRecord(run, run, "crawling", now(), None, settings, None, None, None)
        connection.execute(runs.insert().values(msgspec.to_builtins(record)))
    return run


def finish_crawl(store: Store, run: int, stats: CrawlStats, failure: str | None = None) -> None:
    status = "failed" if failure else "crawled"
    values = {"status": status, "stats": msgspec.to_builtins(stats), "failure": failure}
    with store.transaction() as connection:
        if not failure:
            previous = last_crawled(store)
            fold_crawl(store, run, previous.crawl if previous else 0)
        connection.execute(runs.update().where(runs.c.id == run).values(finished=now(), **values))


def next_built(store: Store, crawled: RunRecord) -> RunRecord:
    """The run that the next tree of these pages belongs to. A run that has one never changes."""
    kept = history(store)
    if any(run.status == "built" and run.id >= crawled.id for run in kept):
        return replace(crawled, id=kept[-1].id + 1, started=now())
    return crawled


def save_tree(store: Store, run: RunRecord, content: bytes) -> None:
    key = fingerprint(content)
    row = msgspec.to_builtins(replace(run, status="built", tree=key))
    with store.transaction() as connection:
        connection.execute(store.insert_new(trees).values(id=key, content=content))
        connection.execute(runs.delete().where(runs.c.id == run.id))
        connection.execute(runs.insert().values(row))


def stored_tree(store: Store, key: str) -> bytes:
    with store.transaction() as connection:
        content = connection.execute(select(trees.c.content).where(trees.c.id == key))
        return bytes(content.scalar_one())

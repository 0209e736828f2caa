"""All writing of pages. Those that are "queued" are the frontier of the crawl."""

import time
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from msgspec.structs import asdict, replace
from sqlalchemy import bindparam, func, or_, select

from hiersum.model.frontier import GONE, Preparse, Resource, Visit
from hiersum.model.reasons import Reason
from hiersum.packing import compress, fingerprint, pack, unpack
from hiersum.store.content import in_crawl
from hiersum.store.database import Store, batches
from hiersum.store.known import PAGES, KnownPages, key
from hiersum.store.schema import bodies, pages, versions

VISITS_PER_COMMIT = 16
"""A kill loses no more answers than this. With fewer, commits cost more than the pages do."""
SECONDS_PER_COMMIT = 0.5
"""A slow crawl commits this often, so that its progress shows."""
ROWS_PER_INSERT = 5000
"""More, and the rows of a large folder take much memory on their way to the store."""


class Frontier:
    """The pages of one crawl.

    A page is committed together with the URLs that it revealed, which is all that resuming needs.
    """

    def __init__(self, store: Store, run: int, previous: int | None) -> None:
        self.store, self.run = store, run
        self.known = KnownPages(store, previous)
        self.pages = read_pages(store, run)
        self.preparses: dict[str, bytes] = {}
        self.unseen: set[str] = set()
        self.changed: set[str] = set()
        self.unsaved: list[Visit] = []
        self.committed = time.monotonic()

    def is_new(self, url: str) -> bool:
        """Whether this URL can be added. One link may seem a trap or an action, and another not."""
        return url not in self.pages or self.pages[url].reason in (Reason.TRAP, Reason.ACTION)

    def add(self, page: Resource) -> None:
        if self.is_new(page.url):
            (self.changed if page.url in self.pages else self.unseen).add(page.url)
            self.pages[page.url] = page

    def update(self, page: Resource) -> None:
        self.add(page)
        self.changed.add(page.url)
        self.pages[page.url] = page

    def record(self, *visits: Visit) -> None:
        """Note visits whose links have been added. They are committed before long."""
        for visit in visits:
            self.update(visit.page)
        self.unsaved += (visit for visit in visits if visit.body)
        waited = time.monotonic() - self.committed
        if len(self.changed) >= VISITS_PER_COMMIT or waited > SECONDS_PER_COMMIT:
            self.commit()

    def commit(self) -> None:
        contents, new_versions = _content_rows(self.unsaved)
        change = pages.update().where(pages.c.run == self.run, pages.c.key == bindparam("old_key"))
        # Always in the same order, so that crawlers of several hosts cannot deadlock.
        with self.store.transaction() as connection:
            for table, values in ((bodies, contents), (versions, new_versions)):
                if values:
                    connection.execute(self.store.insert_new(table), values)
            insert = self.store.insert_new(pages).values(run=self.run, first_run=self.run)
            for rows in self.rows(self.unseen, "key"):
                connection.execute(insert, rows)
            for rows in self.rows(self.changed - self.unseen, "old_key"):
                connection.execute(change, rows)
        self.unseen, self.changed, self.unsaved = set(), set(), []
        self.committed = time.monotonic()

    def rows(self, urls: Iterable[str], key_name: str) -> Iterator[list[dict[str, Any]]]:
        """In the order of their keys, which the store's indexes take fastest."""
        keyed = sorted(((key(url), url) for url in urls), key=itemgetter(0))
        rows = (asdict(self.pages[url]) | {key_name: hashed} for hashed, url in keyed)
        return batches(rows, ROWS_PER_INSERT)

    def next_pages(self, most: int, origins: Sequence[str] | None = None) -> list[Resource]:
        """Queued pages of the least depth, in the order of their hashes: a fair, fixed sample."""
        self.commit()
        query = PAGES.where(pages.c.run == self.run, pages.c.state == "queued")
        if origins is not None:
            ours = (pages.c.url.startswith(origin, autoescape=True) for origin in origins)
            query = query.where(or_(*ours))
        with self.store.transaction() as connection:
            rows = connection.execute(query.order_by(pages.c.depth, pages.c.key).limit(most)).all()
        batch = [Resource(*row) for row in rows if row.depth == rows[0].depth]
        self.pages.update((page.url, page) for page in batch)
        known = self.known.load(page.url for page in batch)
        self.preparses = _read_preparses(
            self.store, [page.version for page in known if page.version]
        )
        return batch

    def preparse(self, version: str) -> Preparse:
        return unpack(
            self.preparses.get(version) or _read_preparses(self.store, [version])[version], Preparse
        )

    def preparses_of(self, read: Iterable[Resource]) -> Iterator[Preparse]:
        """These pages' preparses, in order, at less cost than one by one."""
        for batch in batches(page.version or "" for page in read):
            packed = _read_preparses(self.store, batch)
            yield from (unpack(packed[version], Preparse) for version in batch)

    def replace_preparse(self, version: str, preparse: Preparse) -> None:
        self.preparses.pop(version, None)
        with self.store.transaction() as connection:
            connection.execute(
                versions.update().where(versions.c.id == version), {"skim": pack(preparse)}
            )

    def was_indexed(self, url: str) -> bool:
        return (known := self.known.get(url)) is not None and known.is_indexed

    def last_version(self, url: str) -> str | None:
        return known.version if (known := self.known.get(url)) else None

    def last_good(self, page: Resource) -> Resource:
        """A page that could not be had, with its last good copy unless it is gone."""
        if not self.was_indexed(page.url) or page.status in GONE:
            return page
        now = {
            name: getattr(page, name)
            for name in ("depth", "referrer", "status", "reason", "detail")
        }
        return replace(self.known[page.url], state="kept", scope=page.scope, **now)

    def keep_last_good(self, missed: Iterable[Resource]) -> None:
        for batch in batches(missed):
            self.known.load(page.url for page in batch)
            for page in batch:
                self.update(self.last_good(page))


def _content_rows(visits: Iterable[Visit]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The rows of `bodies` and of `versions`."""
    contents, rows = {}, []
    for visit in visits:
        if body := visit.body:
            name = fingerprint(body.content)
            contents[name] = compress(body.content)
            row = {"id": body.version, "url": body.url, "content_type": body.content_type}
            rows.append(row | {"body": name, "skim": pack(visit.preparse)})
    return [{"id": name, "content": contents[name]} for name in sorted(contents)], rows


def read_pages(store: Store, run: int) -> dict[str, Resource]:
    with store.transaction() as connection:
        found = (Resource(*row) for row in connection.execute(PAGES.where(in_crawl(run))))
        return {page.url: page for page in found}


def _read_preparses(store: Store, wanted: Sequence[str]) -> dict[str, bytes]:
    preparses: dict[str, bytes] = {}
    for batch in batches(wanted):
        query = select(versions.c.id, versions.c.skim).where(versions.c.id.in_(batch))
        with store.transaction() as connection:
            preparses.update((row.id, row.skim) for row in connection.execute(query))
    return preparses


def count_pages(store: Store, run: int) -> tuple[int, int]:
    """How many URLs are dealt with, and how many have been found."""
    query = select(func.count().filter(pages.c.state != "queued"), func.count())
    with store.transaction() as connection:
        done, found = connection.execute(query.where(pages.c.run == run)).one()
    return done, found

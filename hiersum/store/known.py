"""The pages of the last whole crawl, which a new crawl looks up without holding them all."""

from collections.abc import Iterable, Iterator, Mapping

from sqlalchemy import bindparam, func, select

from hiersum.model.frontier import Resource
from hiersum.packing import fingerprint
from hiersum.store.database import Store, batches
from hiersum.store.schema import pages

ROWS_PER_SCAN = 5000
"""How many rows a pass over the whole crawl holds at a time. With fewer, queries cost more."""

PAGES = select(*(pages.c[name] for name in Resource.__struct_fields__))


class KnownPages(Mapping[str, Resource]):
    """Any page can be looked up, but only those of the latest `load` cost no query."""

    def __init__(self, store: Store, crawl: int | None) -> None:
        self.store, self.crawl = store, crawl
        self.at_hand: dict[str, Resource | None] = {}
        # No later crawl has been folded into this one, so all of its rows end with it.
        self.rows = PAGES.where(pages.c.run == crawl)
        self.by_keys = self.rows.where(pages.c.key.in_(bindparam("keys", expanding=True)))

    def load(self, urls: Iterable[str]) -> list[Resource]:
        """Those of these URLs that are known."""
        self.at_hand = self.fetch(urls)
        return list(filter(None, self.at_hand.values()))

    def fetch(self, urls: Iterable[str]) -> dict[str, Resource | None]:
        found: dict[str, Resource | None] = dict.fromkeys(urls)
        for keys in batches(map(key, list(found))) if self.crawl else ():
            with self.store.transaction() as connection:
                rows = connection.execute(self.by_keys, {"keys": keys}).all()
            found.update((row[0], Resource(*row)) for row in rows)
        return found

    def scan(self) -> Iterator[Resource]:
        """All pages, in the order of their keys."""
        query, last = self.rows.order_by(pages.c.key).limit(ROWS_PER_SCAN), ""
        while self.crawl:
            with self.store.transaction() as connection:
                rows = connection.execute(query.where(pages.c.key > last)).all()
            yield from (Resource(*row) for row in rows)
            if len(rows) < ROWS_PER_SCAN:
                return
            last = key(rows[-1].url)

    def __getitem__(self, url: str) -> Resource:
        if url not in self.at_hand:
            self.at_hand |= self.fetch([url])
        if not (page := self.at_hand[url]):
            raise KeyError(url)
        return page

    def __iter__(self) -> Iterator[str]:
        return (page.url for page in self.scan())

    def __len__(self) -> int:
        with self.store.transaction() as connection:
            count = select(func.count()).select_from(self.rows.subquery())
            return connection.execute(count).scalar_one()


def key(url: str) -> str:
    return fingerprint(url.encode())

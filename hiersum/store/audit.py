"""What an audit needs of a crawl, beyond its pages."""

from collections.abc import Iterable

from sqlalchemy import select

from hiersum.model.frontier import Preparse
from hiersum.packing import unpack
from hiersum.store.content import in_crawl
from hiersum.store.database import Store, batches
from hiersum.store.known import key
from hiersum.store.schema import pages, versions


def statuses(store: Store, crawl: int) -> dict[str, int | None]:
    """By URL. "Not modified" stands for the status that the page first came with."""
    with store.transaction() as connection:
        rows = connection.execute(select(pages.c.url, pages.c.status).where(in_crawl(crawl)))
        return {url: 200 if status == 304 else status for url, status in rows}


def preparsed_links(store: Store, crawl: int, urls: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The links that the crawler saw on these pages."""
    query = select(pages.c.url, versions.c.skim).join(versions, versions.c.id == pages.c.version)
    with store.transaction() as connection:
        queries = (
            query.where(in_crawl(crawl), pages.c.key.in_(b)) for b in batches(map(key, urls))
        )
        return {
            url: unpack(preparse, Preparse).links
            for q in queries
            for url, preparse in connection.execute(q)
        }

"""Reading what a crawl stored."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, and_, or_, select

from hiersum.model.crawl import Body, Skipped
from hiersum.model.reasons import Reason
from hiersum.packing import decompress
from hiersum.store.database import Store, batches
from hiersum.store.schema import bodies, pages, versions

WITH_TEXT = ("fetched", "unchanged", "kept")


def holds_pages(store: Store) -> bool:
    with store.transaction() as connection:
        return connection.scalar(select(versions.c.id).limit(1)) is not None


def page_versions(store: Store, crawl: int) -> dict[str, str]:
    """The version of each page that a crawl holds, in the order of the URLs."""
    query = select(pages.c.url, pages.c.version)
    query = query.where(in_crawl(crawl), pages.c.state.in_(WITH_TEXT))
    with store.transaction() as connection:
        return dict(sorted(map(tuple, connection.execute(query))))


def rendered_urls(store: Store, crawl: int) -> set[str]:
    """The pages of a crawl that a browser rendered."""
    with store.transaction() as connection:
        return set(connection.scalars(select(pages.c.url).where(in_crawl(crawl), pages.c.rendered)))


def skipped_pages(store: Store, crawl: int) -> list[Skipped]:
    query = select(pages).where(in_crawl(crawl), pages.c.reason.is_not(None))
    # A row of a later, quick crawl stands for this one's too, but this one did ask.
    query = query.where(or_(pages.c.run == crawl, pages.c.reason != Reason.NOT_ASKED))
    with store.transaction() as connection:
        rows = sorted(connection.execute(query), key=lambda row: row.url)
    return [
        Skipped(
            url=row.url,
            state=row.state,
            reason=row.detail or row.reason.words,
            status=row.status,
            referrer=row.referrer,
            code=row.reason.value,
            target=row.target,
        )
        for row in rows
    ]


def read_bodies(store: Store, wanted: Sequence[str]) -> Iterator[Body]:
    """These versions' bodies, in order, a few at a time."""
    query = select(versions.c.id, versions.c.url, bodies.c.content, versions.c.content_type)
    query = query.join(bodies, bodies.c.id == versions.c.body)
    for batch in batches(wanted):
        with store.transaction() as connection:
            rows = {
                row.id: row for row in connection.execute(query.where(versions.c.id.in_(batch)))
            }
        for version, url, content, content_type in map(rows.__getitem__, batch):
            yield Body(version, url, decompress(content), content_type)


def content_types(store: Store, wanted: Iterable[str]) -> dict[str, str]:
    query = select(versions.c.id, versions.c.content_type)
    with store.transaction() as connection:
        queries = (query.where(versions.c.id.in_(batch)) for batch in batches(wanted))
        return {id: kind for query in queries for id, kind in connection.execute(query)}


def in_crawl(crawl: int) -> ColumnElement[bool]:
    return and_(pages.c.first_run <= crawl, pages.c.run >= crawl)

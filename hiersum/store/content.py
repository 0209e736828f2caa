"""Reading what a crawl stored, and the cache of parsed pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sqlalchemy import select

from hiersum.model.crawl import Body, Skipped
from hiersum.packing import decompress
from hiersum.store.database import Store
from hiersum.store.schema import bodies, pages, parses, versions

WITH_TEXT = ("fetched", "unchanged", "kept")
ROWS_PER_QUERY = 200


def holds_pages(store: Store) -> bool:
    with store.transaction() as connection:
        return connection.scalar(select(versions.c.id).limit(1)) is not None


def page_versions(store: Store, crawl: int) -> dict[str, str]:
    """The version of each page that a crawl holds, in the order of the URLs."""
    query = select(pages.c.url, pages.c.version)
    query = query.where(pages.c.run == crawl, pages.c.state.in_(WITH_TEXT))
    with store.transaction() as connection:
        return dict(sorted(connection.execute(query)))


def skipped_pages(store: Store, crawl: int) -> list[Skipped]:
    query = select(pages.c.url, pages.c.state, pages.c.reason, pages.c.status, pages.c.referrer)
    query = query.where(pages.c.run == crawl, pages.c.reason.is_not(None))
    with store.transaction() as connection:
        return sorted((Skipped(*row) for row in connection.execute(query)), key=lambda s: s.url)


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


def read_parses(store: Store, wanted: Sequence[str], parser: int) -> dict[str, bytes]:
    """What this revision of the parser has made of these versions before."""
    query = select(parses.c.version, parses.c.content).where(parses.c.parser == parser)
    found: dict[str, bytes] = {}
    with store.transaction() as connection:
        for batch in batches(wanted):
            found.update(connection.execute(query.where(parses.c.version.in_(batch))).all())
    return found


def save_parses(store: Store, parsed: Mapping[str, bytes], parser: int) -> None:
    if store.reading:
        return
    with store.transaction() as connection:
        for batch in batches(list(parsed)):
            connection.execute(parses.delete().where(parses.c.version.in_(batch)))
            rows = [{"version": key, "parser": parser, "content": parsed[key]} for key in batch]
            connection.execute(parses.insert(), rows)


def batches(keys: Sequence[str]) -> Iterable[Sequence[str]]:
    return (keys[start : start + ROWS_PER_QUERY] for start in range(0, len(keys), ROWS_PER_QUERY))

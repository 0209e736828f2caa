"""The pages and links of the latest build. No query here loads the site."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import asdict
from sqlalchemy import func, select

from hiersum.model.catalog import Entry
from hiersum.store.database import Store, batches
from hiersum.store.schema import catalog, links

ENTRIES = select(*(catalog.c[name] for name in Entry.__struct_fields__))
LINKS_PER_INSERT = 10_000
"""The rows are tiny, so the usual batch would spend its time between queries."""


def has_catalog(store: Store) -> bool:
    """A store of format 1 gets its catalog from the first build after the upgrade."""
    with store.transaction() as connection:
        return connection.scalar(select(catalog.c.key).limit(1)) is not None


def all_entries(store: Store) -> dict[int, Entry]:
    with store.transaction() as connection:
        return {row.key: Entry(*row) for row in connection.execute(ENTRIES)}


def count_kinds(store: Store) -> dict[str, int]:
    query = select(catalog.c.kind, func.count()).group_by(catalog.c.kind)
    with store.transaction() as connection:
        return dict(connection.execute(query).all())


def find_entries(store: Store, keys: Iterable[int]) -> dict[int, Entry]:
    with store.transaction() as connection:
        queries = (ENTRIES.where(catalog.c.key.in_(batch)) for batch in batches(keys))
        return {row.key: Entry(*row) for query in queries for row in connection.execute(query)}


def keys_in(store: Store, topics: Iterable[str]) -> list[int]:
    """The pages that stand in these very topics."""
    with store.transaction() as connection:
        queries = (select(catalog.c.key).where(catalog.c.topic.in_(b)) for b in batches(topics))
        return [key for query in queries for key in connection.scalars(query)]


def replace_entries(store: Store, stale: Collection[int], entries: Iterable[Entry]) -> None:
    with store.transaction() as connection:
        for keys in batches(stale):
            connection.execute(catalog.delete().where(catalog.c.key.in_(keys)))
        for batch in batches(entries):
            connection.execute(catalog.insert(), list(map(asdict, batch)))


def replace_links(
    store: Store, stale: Collection[int], new: Iterable[tuple[int, int, str]]
) -> set[int]:
    """Replace the links from the `stale` pages, and give the targets of the old and the new."""
    targets: set[int] = set()
    with store.transaction() as connection:
        for keys in batches(stale):
            gone = links.delete().where(links.c.source.in_(keys)).returning(links.c.target)
            targets.update(connection.scalars(gone))
        for batch in batches(new, LINKS_PER_INSERT):
            rows = [{"source": a, "target": b, "words": words} for a, b, words in batch]
            connection.execute(links.insert(), rows)
            targets.update(target for _, target, _ in batch)
    return targets


def links_to(store: Store, targets: Iterable[int]) -> dict[int, list[tuple[int, str]]]:
    """For each of these pages, the pages whose text links to it, with the links' words."""
    found = defaultdict(list)
    with store.transaction() as connection:
        for batch in batches(targets):
            query = select(links).where(links.c.target.in_(batch)).order_by(links.c.source)
            for source, target, words in connection.execute(query):
                found[target].append((source, words))
    return dict(found)

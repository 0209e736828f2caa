"""The pages of the latest build. No query here loads the site."""

from collections.abc import Iterable

from msgspec.structs import asdict
from sqlalchemy import func, select

from hiersum.model.catalog import CatalogEntry
from hiersum.store.database import Store, batches
from hiersum.store.schema import catalog

ENTRIES = select(*(catalog.c[name] for name in CatalogEntry.__struct_fields__))


def all_entries(store: Store) -> dict[int, CatalogEntry]:
    with store.transaction() as connection:
        return {row.key: CatalogEntry(*row) for row in connection.execute(ENTRIES)}


def count_kinds(store: Store) -> dict[str, int]:
    query = select(catalog.c.kind, func.count()).group_by(catalog.c.kind)
    with store.transaction() as connection:
        return dict(connection.execute(query).all())


def find_entries(store: Store, keys: Iterable[int]) -> dict[int, CatalogEntry]:
    with store.transaction() as connection:
        queries = (ENTRIES.where(catalog.c.key.in_(batch)) for batch in batches(keys))
        return {
            row.key: CatalogEntry(*row) for query in queries for row in connection.execute(query)
        }


def topics_of_pages(store: Store) -> dict[int, str]:
    query = select(catalog.c.key, catalog.c.topic).where(catalog.c.topic.is_not(None))
    with store.transaction() as connection:
        return dict(connection.execute(query).all())


def save_entries(store: Store, entries: Iterable[CatalogEntry]) -> None:
    """Only the rows that differ are written."""
    old, new = all_entries(store), {entry.key: entry for entry in entries}
    with store.transaction() as connection:
        for keys in batches(key for key, entry in old.items() if new.get(key) != entry):
            connection.execute(catalog.delete().where(catalog.c.key.in_(keys)))
        for batch in batches(entry for key, entry in new.items() if old.get(key) != entry):
            connection.execute(catalog.insert(), list(map(asdict, batch)))

"""The parts of the latest report that are costly to make."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select

from hiersum.store.database import Store, batches
from hiersum.store.schema import report_parts as parts


def read_parts(store: Store, names: Iterable[str]) -> dict[str, bytes]:
    with store.transaction() as connection:
        queries = (select(parts).where(parts.c.name.in_(batch)) for batch in batches(names))
        return {name: content for query in queries for name, content in connection.execute(query)}


def keep_parts(store: Store, wanted: Mapping[str, bytes], rewritten: str) -> None:
    """Keep just these. A name stands for its content, but for the one that is `rewritten`."""
    with store.transaction() as connection:
        standing = set(connection.scalars(select(parts.c.name)))
        current = standing & wanted.keys() - {rewritten}
        for names in batches(standing - current):
            connection.execute(parts.delete().where(parts.c.name.in_(names)))
        for names in batches(wanted.keys() - current):
            connection.execute(parts.insert(), [{"name": n, "content": wanted[n]} for n in names])

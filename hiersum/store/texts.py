"""What reading made of the bodies. All of it can be made again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select

from hiersum.store.database import Store, batches
from hiersum.store.schema import parses, rules, texts


class TextRow(NamedTuple):
    id: str
    rules: str
    version: str
    part: int
    content: bytes
    blocks: bytes


class StoredText(NamedTuple):
    id: str
    rules: str
    content: bytes


def read_parses(store: Store, wanted: Sequence[str], reading: str) -> dict[str, bytes]:
    query = select(parses.c.version, parses.c.content).where(parses.c.reading == reading)
    with store.transaction() as connection:
        return dict(connection.execute(query.where(parses.c.version.in_(wanted))).all())


def save_parses(store: Store, parsed: Mapping[str, bytes], reading: str) -> None:
    if parsed and not store.reading:
        rows = [{"version": key, "reading": reading, "content": parsed[key]} for key in parsed]
        with store.transaction() as connection:
            connection.execute(parses.delete().where(parses.c.version.in_(list(parsed))))
            connection.execute(parses.insert(), rows)


def read_rules(store: Store, key: str) -> bytes | None:
    with store.transaction() as connection:
        content: bytes | None = connection.scalar(select(rules.c.content).where(rules.c.id == key))
    return content


def save_rules(store: Store, key: str, content: bytes) -> None:
    with store.transaction() as connection:
        connection.execute(store.insert_new(rules).values(id=key, content=content))


def keep_rules(store: Store, key: str, content: bytes) -> None:
    """Keep these rules, and drop all others with the texts that they alone gave."""
    with store.transaction() as connection:
        if connection.execute(rules.delete().where(rules.c.id != key)).rowcount:
            connection.execute(texts.delete().where(texts.c.rules != key))
        save_rules(store, key, content)


def read_texts(store: Store, wanted: Sequence[str]) -> dict[str, list[StoredText]]:
    """What any rules have made of these versions' parts."""
    query = select(texts.c.version, texts.c.id, texts.c.rules, texts.c.content)
    found = defaultdict(list)
    with store.transaction() as connection:
        for version, *text in connection.execute(query.where(texts.c.version.in_(wanted))):
            found[version].append(StoredText(*text))
    return found


def confirm_texts(store: Store, ids: Sequence[str], key: str) -> None:
    """Note that the rules `key` give these texts too."""
    if ids and not store.reading:
        with store.transaction() as connection:
            connection.execute(texts.update().where(texts.c.id.in_(ids)).values(rules=key))


def save_texts(store: Store, rows: Sequence[TextRow]) -> None:
    if rows and not store.reading:
        with store.transaction() as connection:
            connection.execute(store.insert_new(texts), [row._asdict() for row in rows])


def read_blocks(store: Store, ids: Iterable[str]) -> Iterator[bytes]:
    """The packed blocks of these texts, in order, a few at a time."""
    for batch in batches(ids):
        query = select(texts.c.id, texts.c.blocks).where(texts.c.id.in_(batch))
        with store.transaction() as connection:
            found = dict(connection.execute(query).all())
        yield from map(found.__getitem__, batch)


def read_text(store: Store, id: str) -> tuple[bytes, bytes]:
    """A text's packed content, and its packed blocks."""
    query = select(texts.c.content, texts.c.blocks).where(texts.c.id == id)
    with store.transaction() as connection:
        content, blocks = connection.execute(query).one()
    return content, blocks

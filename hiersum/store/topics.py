"""The topics of every kept tree. A build writes only those that differ from the last."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, or_, select

from hiersum.model.tree import Topic
from hiersum.packing import pack, unpack
from hiersum.store.database import Store, batches
from hiersum.store.schema import topics

IS_LATEST = topics.c.last_run.is_(None)


class TopicRow(NamedTuple):
    id: str
    parent: str | None
    position: int
    name: str
    content: bytes


ROWS = select(*(topics.c[name] for name in TopicRow._fields))


def save_topics(store: Store, run: int, root: Topic) -> None:
    with store.transaction() as connection:
        old = {TopicRow(*row) for row in connection.execute(ROWS.where(IS_LATEST))}
        new = set(_rows_of(root))
        for ids in batches(row.id for row in old - new):
            ended = topics.update().where(IS_LATEST, topics.c.id.in_(ids))
            connection.execute(ended.values(last_run=run - 1))
        for batch in batches(new - old):
            connection.execute(topics.insert(), [r._asdict() | {"first_run": run} for r in batch])


def _rows_of(topic: Topic, parent: str | None = None, position: int = 0) -> Iterator[TopicRow]:
    yield TopicRow(topic.id, parent, position, topic.name, pack(replace(topic, children=())))
    for number, child in enumerate(topic.children):
        yield from _rows_of(child, topic.id, number)


def read_root(store: Store, run: int) -> Topic:
    below = defaultdict(list)
    with store.transaction() as connection:
        for row in connection.execute(ROWS.where(_in_run(run)).order_by(topics.c.position)):
            below[row.parent].append(unpack(row.content, Topic))

    def whole(topic: Topic) -> Topic:
        return replace(topic, children=tuple(map(whole, below[topic.id])))

    return whole(below[None][0])


def _in_run(run: int) -> ColumnElement[bool]:
    return and_(topics.c.first_run <= run, or_(IS_LATEST, topics.c.last_run >= run))


def topic_names(store: Store) -> dict[str, tuple[str | None, str]]:
    """The parent and the name of each topic of the latest tree, with siblings in their order."""
    query = select(topics.c.id, topics.c.parent, topics.c.name).where(IS_LATEST)
    with store.transaction() as connection:
        rows = connection.execute(query.order_by(topics.c.position))
        return {id: (parent, name) for id, parent, name in rows}


def latest_root(store: Store) -> Topic:
    """Without its children."""
    with store.transaction() as connection:
        row = connection.execute(ROWS.where(IS_LATEST, topics.c.parent.is_(None))).one()
    return unpack(row.content, Topic)


def find_topics(store: Store, ids: Iterable[str]) -> dict[str, Topic]:
    """Topics of the latest tree, without their children."""
    with store.transaction() as connection:
        queries = (ROWS.where(IS_LATEST, topics.c.id.in_(batch)) for batch in batches(ids))
        return {r.id: unpack(r.content, Topic) for q in queries for r in connection.execute(q)}

"""The rows of the search index, and the pages' vectors."""

from collections.abc import Collection, Mapping, Sequence, Set

from sqlalchemy import bindparam, select

from hiersum.store.database import Store, batches
from hiersum.store.schema import postings, segments, vectors

SEGMENTS = select(segments.c.id, segments.c.content).order_by(segments.c.id)
POSTINGS = select(postings).where(
    postings.c.term.in_(bindparam("terms")), postings.c.segment.in_(bindparam("segments"))
)


def read_segments(store: Store) -> dict[int, bytes]:
    with store.transaction() as connection:
        return dict(connection.execute(SEGMENTS).all())


def read_vocabularies(store: Store) -> Sequence[bytes]:
    with store.transaction() as connection:
        return connection.scalars(select(segments.c.vocabulary)).all()


def read_postings(store: Store, places: Set[tuple[str, int]]) -> dict[tuple[str, int], bytes]:
    """The blocks at these terms and segments, among others: SQLite scans for a list of pairs."""
    ids = list({segment for _, segment in places})
    with store.transaction() as connection:
        return {
            (term, segment): content
            for terms in batches({term for term, _ in places})
            for term, segment, content in connection.execute(
                POSTINGS, {"terms": terms, "segments": ids}
            )
        }


def add_segment(
    store: Store, id: int, content: bytes, vocabulary: bytes, blocks: Mapping[str, bytes]
) -> None:
    rows = [{"term": term, "segment": id, "content": block} for term, block in blocks.items()]
    with store.transaction() as connection:
        connection.execute(segments.insert().values(id=id, content=content, vocabulary=vocabulary))
        for batch in batches(rows):
            connection.execute(postings.insert(), batch)


def revise_segment(store: Store, id: int, content: bytes) -> None:
    with store.transaction() as connection:
        connection.execute(segments.update().where(segments.c.id == id).values(content=content))


def drop_segment(store: Store, id: int, terms: Sequence[str]) -> None:
    """With its `terms`, the postings are found by their key."""
    own = postings.delete().where(postings.c.segment == id)
    with store.transaction() as connection:
        connection.execute(segments.delete().where(segments.c.id == id))
        for batch in batches(terms):
            connection.execute(own.where(postings.c.term.in_(batch)))


def vector_keys(store: Store, among: Collection[int]) -> set[int]:
    with store.transaction() as connection:
        return set(connection.scalars(select(vectors.c.key).where(vectors.c.key.in_(among))))


def read_vectors(store: Store, keys: Collection[int]) -> dict[int, bytes]:
    with store.transaction() as connection:
        queries = (select(vectors).where(vectors.c.key.in_(batch)) for batch in batches(keys))
        return {key: content for query in queries for key, content in connection.execute(query)}


def save_vectors(store: Store, rows: Mapping[int, bytes]) -> None:
    if rows:
        with store.transaction() as connection:
            new = [{"key": key, "content": content} for key, content in rows.items()]
            connection.execute(store.insert_new(vectors), new)


def keep_vectors(store: Store, keys: Set[int]) -> None:
    with store.transaction() as connection:
        for batch in batches(set(connection.scalars(select(vectors.c.key))) - keys):
            connection.execute(vectors.delete().where(vectors.c.key.in_(batch)))

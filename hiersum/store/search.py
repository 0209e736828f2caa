"""The rows of the search index."""

from collections.abc import Mapping, Sequence, Set

from sqlalchemy import bindparam, select

from hiersum.store.database import Store, batches
from hiersum.store.schema import postings, segments

SEGMENTS = select(segments.c.id, segments.c.content).order_by(segments.c.id)
POSTINGS = select(postings).where(
    postings.c.term.in_(bindparam("terms")), postings.c.segment.in_(bindparam("segments"))
)


def read_segments(store: Store) -> dict[int, bytes]:
    with store.transaction() as connection:
        return dict(connection.execute(SEGMENTS).all())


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


def add_segment(store: Store, id: int, content: bytes, blocks: Mapping[str, bytes]) -> None:
    rows = [{"term": term, "segment": id, "content": block} for term, block in blocks.items()]
    with store.transaction() as connection:
        connection.execute(segments.insert().values(id=id, content=content))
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

"""Vectors and vocabularies for search, and what older changes and media types left unsaid.

An index of format 2 serves, by words, until the next build.

It imports nothing of hiersum's, so that it does the same in every later release.
"""

from typing import Any

import msgspec
import zstandard
from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, text

revision = "3"
down_revision = "2"

OLD_PAGE_BYTES, NEW_PAGE_BYTES = 24, 40


def upgrade() -> None:
    op.execute("DELETE FROM report_parts")  # They are made again, with the audit's new counts.
    op.drop_table("links")  # A cache: a build has the links at hand.
    op.execute(  # Format 1 called Markdown plain text.
        "UPDATE versions SET content_type = 'text/markdown' || substr(content_type, 11)"
        " WHERE content_type LIKE 'text/plain%'"
        " AND (lower(url) LIKE '%.md' OR lower(url) LIKE '%.markdown')"
    )
    key = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "vectors",
        Column("key", key, primary_key=True, autoincrement=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.add_column("segments", Column("vocabulary", LargeBinary))
    _upgrade_segments()
    _upgrade_changes()


def _upgrade_segments() -> None:
    """Each page's row gains a stamp that no page has, and the key of no vectors."""
    database = op.get_bind()
    blocks = text("SELECT content FROM postings WHERE segment = :id")
    rewrite = text("UPDATE segments SET content = :content, vocabulary = :words WHERE id = :id")
    for id, content in database.execute(text("SELECT id, content FROM segments")).all():
        segment = _unpack(content)
        old = segment["page_rows"]
        rows = (old[at : at + OLD_PAGE_BYTES] for at in range(0, len(old), OLD_PAGE_BYTES))
        segment["page_rows"] = b"".join(row.ljust(NEW_PAGE_BYTES, b"\0") for row in rows)
        words = [
            w for block in database.scalars(blocks, {"id": id}) for w in _unpack(block)["words"]
        ]
        database.execute(rewrite, {"id": id, "content": _pack(segment), "words": _pack(words)})


def _upgrade_changes() -> None:
    """Pages outside the tree are bookkeeping, and an edit of format 1 has its diff left out."""
    database = op.get_bind()
    rewrite = text("UPDATE changes SET content = :content WHERE run = :run")
    later = text("SELECT run, content FROM changes WHERE since IS NOT NULL")
    for run, content in database.execute(later).all():
        changes = _unpack(content)
        for page in (*changes["pages"]["added"], *changes["pages"]["removed"]):
            if not (page["topic"] or page["former_topic"]):
                page["bookkeeping"] = True
        for page in changes["pages"]["edited"]:
            if "diff" not in page:
                page.update(diff=[], omitted=1)
        database.execute(rewrite, {"run": run, "content": _pack(changes)})


def _unpack(content: bytes) -> Any:
    return msgspec.msgpack.decode(zstandard.decompress(content))


def _pack(value: object) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(value), level=1)

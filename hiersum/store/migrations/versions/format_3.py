"""Vectors and vocabularies for search. The next build fills them; until then it goes by words.

It imports nothing of hiersum's, so that it does the same in every later release.
"""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.execute("DELETE FROM report_parts")  # They are made again, with the audit's new counts.
    op.add_column("segments", Column("vocabulary", LargeBinary))
    key = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "vectors",
        Column("key", key, primary_key=True, autoincrement=False),
        Column("source", Text, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )

"""The first format."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("crawl", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("started", Text, nullable=False),
        Column("finished", Text),
        Column("settings", JSON, nullable=False),
        Column("account", JSON),
        Column("failure", Text),
        Column("tree", Text),
        Column("changes", LargeBinary),
    )
    op.create_table(
        "pages",
        Column("run", Integer, primary_key=True, autoincrement=False),
        Column("key", Text, primary_key=True),
        Column("url", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("depth", Integer, nullable=False),
        Column("referrer", Text),
        Column("status", Integer),
        Column("reason", Text),
        Column("version", Text),
        Column("etag", Text),
        Column("last_modified", Text),
        Column("target", Text),
        Column("text_hash", Text),
        Column("pattern", Text),
        Column("shell", Boolean, nullable=False),
        Column("streak", Integer, nullable=False),
        Column("scope", Text),
    )
    op.create_index("pages_in_line", "pages", ["run", "state", "depth", "key"])
    op.create_table(
        "versions",
        Column("id", Text, primary_key=True),
        Column("url", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("content_type", Text, nullable=False),
        Column("skim", LargeBinary, nullable=False),
    )
    op.create_table(
        "parses",
        Column("version", Text, primary_key=True),
        Column("parser", Integer, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    for table in ("bodies", "trees"):
        op.create_table(
            table,
            Column("id", Text, primary_key=True),
            Column("content", LargeBinary, nullable=False),
        )

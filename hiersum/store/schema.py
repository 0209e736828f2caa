"""The tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy.types import TypeDecorator


class WebText(TypeDecorator[str]):
    """Text that a site may have had a hand in. PostgreSQL refuses NUL, so neither store gets it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")


metadata = MetaData()

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    # The run whose pages this one uses: itself, unless it only rebuilt the tree.
    Column("crawl", Integer, nullable=False),
    # crawling, crawled, built or failed
    Column("status", Text, nullable=False),
    Column("started", Text, nullable=False),
    Column("finished", Text),
    Column("settings", JSON, nullable=False),
    Column("account", JSON),
    Column("failure", WebText),
    Column("tree", Text),
    Column("changes", LargeBinary),
)

pages = Table(
    "pages",
    metadata,
    Column("run", Integer, primary_key=True, autoincrement=False),
    # A hash of the URL, which may itself be too long for a PostgreSQL index.
    Column("key", Text, primary_key=True),
    Column("url", WebText, nullable=False),
    Column("state", Text, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("referrer", WebText),
    Column("status", Integer),
    Column("reason", WebText),
    Column("version", Text),
    Column("etag", WebText),
    Column("last_modified", WebText),
    # From here on, see model.frontier.Resource.
    Column("target", WebText),
    Column("text_hash", Text),
    Column("pattern", Text),
    Column("shell", Boolean, nullable=False, default=False),
    Column("streak", Integer, nullable=False, default=0),
    Column("scope", WebText),
    Index("pages_in_line", "run", "state", "depth", "key"),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("url", WebText, nullable=False),
    Column("body", Text, nullable=False),
    Column("content_type", WebText, nullable=False),
    # The links and the rest that the crawler needs again when it is told "not modified".
    Column("skim", LargeBinary, nullable=False),
)

bodies = Table(
    "bodies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# A cache: any row can be made again from its version's body.
parses = Table(
    "parses",
    metadata,
    Column("version", Text, primary_key=True),
    Column("parser", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

trees = Table(
    "trees",
    metadata,
    # A hash of the content, so that unchanged runs share one row.
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

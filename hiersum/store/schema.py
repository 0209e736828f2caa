"""The tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import JSON, Column, Index, Integer, LargeBinary, MetaData, Table, Text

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
    Column("failure", Text),
    Column("tree", Text),
    Column("changes", LargeBinary),
)

pages = Table(
    "pages",
    metadata,
    Column("run", Integer, primary_key=True, autoincrement=False),
    # A hash of the URL, which may itself be too long for a PostgreSQL index.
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
    Index("pages_by_version", "version"),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("content_type", Text, nullable=False),
    # The links and the rest that the crawler needs again when it is told "not modified".
    Column("skim", LargeBinary),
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
    # A hash of all that the tree was built from, so that unchanged runs share one row.
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

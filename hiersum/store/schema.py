"""The tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Enum,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy.types import TypeDecorator

from hiersum.model.reasons import Reason


class WebText(TypeDecorator[str]):
    """Text that a site may have had a hand in. PostgreSQL refuses NUL, so neither store gets it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")


# SQLite makes a key of this type the row's own id, and so spares an index.
PageKey = BigInteger().with_variant(Integer, "sqlite")
Code = Enum(
    Reason, native_enum=False, length=40, values_callable=lambda codes: [c.value for c in codes]
)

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
    Column("stats", JSON),
    Column("failure", WebText),
    Column("tree", Text),
)

# Never pruned: what changed outlives the runs.
changes = Table(
    "changes",
    metadata,
    Column("run", Integer, primary_key=True, autoincrement=False),
    Column("since", Integer),
    Column("time", Text, nullable=False),
    Column("empty", Boolean, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

pages = Table(
    "pages",
    metadata,
    # A row holds for every crawl from `first_run` to `run`.
    Column("run", Integer, primary_key=True, autoincrement=False),
    Column("first_run", Integer, nullable=False),
    # A hash of the URL, which may itself be too long for a PostgreSQL index.
    Column("key", Text, primary_key=True),
    Column("url", WebText, nullable=False),
    Column("state", Text, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("referrer", WebText),
    Column("status", Integer),
    Column("reason", Code),
    Column("detail", WebText),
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
    Column("rendered", Boolean, nullable=False, default=False),
    Column("lastmod", WebText),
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
    # The revision of the readers, and the user's selectors.
    Column("reading", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# What the pages taught about reading each other, named by a hash of that and of the reading.
rules = Table(
    "rules",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# A cache of each page's main text and terms. A long document has a row for each chapter.
texts = Table(
    "texts",
    metadata,
    # A hash of the version and of what the rules say of it, and then the part.
    Column("id", Text, primary_key=True),
    Column("rules", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("part", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("blocks", LargeBinary, nullable=False),
    Index("texts_of_versions", "version"),
)

topics = Table(
    "topics",
    metadata,
    Column("id", Text, primary_key=True),
    # A row holds for every build from `first_run` to `last_run`, or to this day.
    Column("first_run", Integer, primary_key=True, autoincrement=False),
    Column("last_run", Integer),
    Column("parent", Text),
    Column("position", Integer, nullable=False),
    Column("name", WebText, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# What a build leaves beside its topics.
trees = Table(
    "trees",
    metadata,
    # A hash of the content, so that unchanged runs share one row.
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# The tables below describe the latest build alone, and each build rewrites the rows that differ.

catalog = Table(
    "catalog",
    metadata,
    Column("key", PageKey, primary_key=True, autoincrement=False),
    Column("url", WebText, nullable=False),
    Column("text", Text, nullable=False),
    Column("title", WebText, nullable=False),
    Column("kind", Text, nullable=False),
    Column("topic", Text),
    Column("language", Text, nullable=False),
    Column("media_type", WebText, nullable=False),
    Column("words", Integer, nullable=False),
    Column("description", WebText),
    Column("published", Text),
    Column("modified", Text),
    Column("categories", JSON, nullable=False),
    Index("catalog_by_topic", "topic"),
)

# The search index: a segment holds some pages, and has a row of postings for each term.
segments = Table(
    "segments",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
    # Its words, which only a misspelt query reads.
    Column("vocabulary", LargeBinary),
)

postings = Table(
    "postings",
    metadata,
    Column("term", WebText, primary_key=True),
    Column("segment", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# What a page's passages mean.
vectors = Table(
    "vectors",
    metadata,
    # A hash of the model and the page's text, which are all that the row depends on.
    Column("key", PageKey, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)

# What the report shows beside the tree, kept so that a run that builds nothing can write it again.
report_parts = Table(
    "report_parts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

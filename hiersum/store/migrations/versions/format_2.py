"""Rows where format 1 had blobs, codes where it had sentences, and history that is kept once.

It imports nothing of hiersum's, so that it does the same in every later release.
"""

import re
from itertools import groupby
from typing import Any

import msgspec
import zstandard
from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    text,
)

revision = "2"
down_revision = "1"

CODES = {
    "redirect": "redirect",
    "copy of another page": "copy",
    "has a canonical page": "canonical",
    "noindex": "noindex",
    "no text": "no_text",
    "not a page": "not_a_page",
    "larger than 20 MiB": "too_large",
    "excluded": "excluded",
    "redirect off the site": "off_site",
    "leads to a private address": "private_address",
    "forbidden by robots.txt": "robots",
    "certificate not trusted": "untrusted",
    "no secure connection": "no_tls",
    "lost its text, along with other pages": "blanked",
    "endless series": "trap",
    "past --max-pages": "max_pages",
    "past --max-depth": "max_depth",
    "not found, though answered with HTTP 200": "soft_404",
    "redirect loop": "redirect_loop",
    "omitted in the settings": "omitted",
    "in no cluster": "no_cluster",
}
OPENINGS = {"HTTP ": "http_error", "unreadable": "unreadable", "a copy of ": "copy"}


def upgrade() -> None:
    op.alter_column("runs", "account", new_column_name="stats")
    upgrade_pages()
    move_changes()
    split_trees()
    op.drop_table("parses")  # A cache, of a reader that is no more.
    create_caches()
    create_catalog()


def code_of(reason: str) -> str:
    opening = (code for words, code in OPENINGS.items() if reason.startswith(words))
    return CODES.get(reason) or next(opening, "no_answer")


def upgrade_pages() -> None:
    op.alter_column("pages", "reason", new_column_name="detail")
    op.add_column("pages", Column("reason", String(40)))
    op.add_column("pages", Column("first_run", Integer, nullable=False, server_default="0"))
    op.add_column("pages", Column("rendered", Boolean, nullable=False, server_default="0"))
    op.add_column("pages", Column("lastmod", Text))
    op.execute("UPDATE pages SET first_run = run")
    database = op.get_bind()
    given = text("SELECT DISTINCT detail FROM pages WHERE detail IS NOT NULL")
    for words in database.scalars(given).all():
        database.execute(
            text("UPDATE pages SET reason = :code, detail = :detail WHERE detail = :words"),
            {"code": code_of(words), "detail": None if words in CODES else words, "words": words},
        )


def move_changes() -> None:
    changes = op.create_table(
        "changes",
        Column("run", Integer, primary_key=True, autoincrement=False),
        Column("since", Integer),
        Column("time", Text, nullable=False),
        Column("empty", Boolean, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    database = op.get_bind()
    for run in database.scalars(text("SELECT id FROM runs WHERE changes IS NOT NULL")).all():
        content = database.scalar(text("SELECT changes FROM runs WHERE id = :id"), {"id": run})
        found = unpack(content)
        empty = not any((*found["pages"].values(), *found["topics"].values()))
        row = {"run": run, "since": found["since"], "time": found["time"], "empty": empty}
        database.execute(changes.insert(), row | {"content": content})
    op.drop_column("runs", "changes")


def split_trees() -> None:
    topics = op.create_table(
        "topics",
        Column("id", Text, primary_key=True),
        Column("first_run", Integer, primary_key=True, autoincrement=False),
        Column("last_run", Integer),
        Column("parent", Text),
        Column("position", Integer, nullable=False),
        Column("name", Text, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    database, stored = op.get_bind(), text("SELECT content FROM trees WHERE id = :id")
    built = text("SELECT id, tree, settings FROM runs WHERE tree IS NOT NULL ORDER BY id")
    runs = database.execute(built.columns(settings=JSON)).all()
    for key, same in groupby(runs, key=lambda run: run.tree):
        span = list(same)
        lifetime = {
            "first_run": span[0].id,
            "last_run": None if span[-1] is runs[-1] else span[-1].id,
        }
        root = unpack(database.scalar(stored, {"id": key}))["root"]
        add_topics(topics, root, lifetime, span[0].settings.get("rename", {}))
    for key in {run.tree for run in runs}:
        state = unpack(database.scalar(stored, {"id": key}))
        del state["root"], state["templates"]
        for page in state["unplaced"]:
            page["code"] = code_of(page["reason"])
        rewrite = text("UPDATE trees SET content = :content WHERE id = :id")
        database.execute(rewrite, {"id": key, "content": pack(state)})


def add_topics(table: Table, root: Any, lifetime: dict[str, Any], renamed: dict[str, str]) -> None:
    waiting, rows = [(root, None, 0)], []
    for topic, parent, position in waiting:
        waiting += [(child, topic["id"], n) for n, child in enumerate(topic["children"])]
        own = topic | {"children": [], "named_by": "user" if topic["id"] in renamed else "hiersum"}
        own["url"] = head_of(topic)
        place = {"id": topic["id"], "parent": parent, "position": position, "name": topic["name"]}
        rows.append(lifetime | place | {"content": pack(own)})
    op.get_bind().execute(table.insert(), rows)


def head_of(topic: Any) -> str | None:
    """Format 1 named no heads, but put the index of a topic's folder first."""
    urls = [str(page["url"]) for part in (topic, *topic["children"]) for page in part["pages"]]
    if not topic["pages"] or not (index := re.fullmatch(r"(.*/)(index\.\w+)?", urls[0])):
        return None
    return urls[0] if sum(url.startswith(index[1]) for url in urls) > len(urls) / 2 else None


def create_caches() -> None:
    op.create_table(
        "parses",
        Column("version", Text, primary_key=True),
        Column("reading", Text, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "rules",
        Column("id", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "texts",
        Column("id", Text, primary_key=True),
        Column("rules", Text, nullable=False),
        Column("version", Text, nullable=False),
        Column("part", Integer, nullable=False),
        Column("content", LargeBinary, nullable=False),
        Column("blocks", LargeBinary, nullable=False),
    )
    op.create_index("texts_of_versions", "texts", ["version"])


def create_catalog() -> None:
    key = BigInteger().with_variant(Integer, "sqlite")
    op.create_table(
        "catalog",
        Column("key", key, primary_key=True, autoincrement=False),
        Column("url", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("topic", Text),
        Column("language", Text, nullable=False),
        Column("media_type", Text, nullable=False),
        Column("words", Integer, nullable=False),
        Column("description", Text),
        Column("published", Text),
        Column("modified", Text),
        Column("categories", JSON, nullable=False),
    )
    op.create_index("catalog_by_topic", "catalog", ["topic"])
    op.create_table(
        "links",
        Column("source", BigInteger, primary_key=True, autoincrement=False),
        Column("target", BigInteger, primary_key=True, autoincrement=False),
        Column("words", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("links_by_target", "links", ["target"])
    op.create_table(
        "report_parts",
        Column("name", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "segments",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "postings",
        Column("term", Text, primary_key=True),
        Column("segment", Integer, primary_key=True, autoincrement=False),
        Column("content", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )


def unpack(content: bytes) -> Any:
    return msgspec.msgpack.decode(zstandard.decompress(content))


def pack(value: object) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(value), level=1)

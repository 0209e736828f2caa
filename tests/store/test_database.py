import random
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, inspect, select, text

from hiersum.errors import HiersumError
from hiersum.store import postgres, schema
from hiersum.store.database import FORMAT, FORMAT_TABLE, Location, Store
from hiersum.store.migrations import upgrade


def execute(store, statement):
    with store.transaction() as connection:
        connection.execute(text(statement))


def tables(store):
    with store.transaction() as connection:
        return inspect(connection).get_table_names()


def migrate_from_nothing(store):
    with store.transaction() as connection:
        if store.location.schema:
            postgres.set_up(connection, store.location.schema)
        upgrade(connection)


@pytest.mark.parametrize("make", [migrate_from_nothing, Store.prepare])
def test_a_migrated_store_and_a_new_one_have_the_schema(empty_store, make):
    make(store := empty_store)
    options = {"version_table": FORMAT_TABLE, "compare_type": True}
    with store.transaction() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        for table in schema.metadata.tables.values():
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()
    assert store.format() == FORMAT


@pytest.mark.parametrize("make", [migrate_from_nothing, Store.prepare])
def test_a_failure_midway_leaves_no_tables(empty_store, make):
    @event.listens_for(empty_store.engine, "before_cursor_execute")
    def interrupt(connection, cursor, statement, *rest):
        if "CREATE TABLE trees" in statement:
            raise HiersumError("interrupted")

    with pytest.raises(HiersumError, match="interrupted"):
        make(empty_store)
    assert tables(empty_store) == []


def test_a_newer_store_is_refused(store):
    execute(store, f"UPDATE {FORMAT_TABLE} SET version_num = '99'")
    with pytest.raises(HiersumError, match="format 99, of a newer hiersum"):
        store.prepare()


def test_a_foreign_store_is_refused(store):
    execute(store, f"DROP TABLE {FORMAT_TABLE}")
    before = tables(store)
    with pytest.raises(HiersumError, match="belongs to another program"):
        store.prepare()
    assert tables(store) == before


@pytest.mark.parametrize(
    ("script", "damage", "cause"),
    [
        ("CREATE TABLE invoices (id)", bytes, "another program"),
        (f"CREATE TABLE {FORMAT_TABLE} AS SELECT '99' AS version_num", bytes, "newer hiersum"),
        ("CREATE TABLE invoices (id)", lambda content: content[::-1], "not a database"),
        ("CREATE TABLE invoices (id)", lambda content: content[:1000], "malformed"),
    ],
)
def test_a_refused_file_is_untouched(tmp_path, script, damage, cause):
    file = tmp_path / "store.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    file.write_bytes(before := damage(file.read_bytes()))
    with closing(Store(Location.of_file(file))) as store, pytest.raises(HiersumError, match=cause):
        store.prepare()
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


def test_nul_and_long_urls_are_stored(store):
    url = "https://example.org/" + random.Random(1).randbytes(10_000).hex()
    page = {
        "run": 1,
        "first_run": 1,
        "key": "k",
        "url": url,
        "state": "failed",
        "depth": 0,
        "detail": "a\0b",
    }
    with store.transaction() as connection:
        connection.execute(schema.pages.insert(), [page])
        stored = connection.execute(select(schema.pages.c.url, schema.pages.c.detail)).one()
    assert stored == (url, "a\N{REPLACEMENT CHARACTER}b")


def test_insert_new_keeps_the_first_row(store):
    with store.transaction() as connection:
        for content in (b"first\0", b"second"):
            connection.execute(store.insert_new(schema.trees).values(id="t", content=content))
        assert connection.scalars(select(schema.trees.c.content)).all() == [b"first\0"]


def test_a_reader_is_not_held_up_by_a_writer(store):
    with store.transaction() as writing, closing(Store(store.location, reading=True)) as reader:
        writing.execute(schema.trees.insert().values(id="t", content=bytes(10_000_000)))
        with reader.transaction() as reading:
            assert reading.execute(select(schema.trees.c.id)).all() == []


def test_a_full_disk_loses_nothing(tmp_path):
    with closing(Store(Location.of_file(tmp_path / "store.sqlite"))) as store:
        store.prepare()
        execute(store, "INSERT INTO trees VALUES ('good', x'00')")
        execute(store, "PRAGMA max_page_count = 100")
        with pytest.raises(HiersumError, match="disk is full; check the disk"):
            execute(store, "INSERT INTO trees VALUES ('large', zeroblob(1000000))")
        with store.transaction() as connection:
            assert connection.scalars(select(schema.trees.c.id)).all() == ["good"]

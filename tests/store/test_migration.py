"""From earlier formats, on both databases, with the rows that their releases wrote."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command as alembic
from alembic.config import Config
from sqlalchemy import MetaData, event, text
from support import ROOT

import hiersum
from hiersum.errors import HiersumError
from hiersum.options import Settings
from hiersum.pipeline.queries import find
from hiersum.store import migrations, postgres
from hiersum.store.changes import stored_changes
from hiersum.store.content import page_versions, skipped_pages
from hiersum.store.database import FORMAT, FORMAT_TABLE, Location, Store
from hiersum.store.runs import history
from hiersum.store.topics import read_root
from hiersum.workspace.folder import Workspace, locked

RELEASE = ROOT / "tests" / "released" / "format-1"
KILLED = """
import os, pathlib, sys
from sqlalchemy import event
from hiersum.store.database import Location, Store

store = Store(Location.of_file(pathlib.Path(sys.argv[1])))

@event.listens_for(store.engine, "before_cursor_execute")
def die(connection, cursor, statement, *rest):
    if "CREATE TABLE postings" in statement:
        os._exit(9)

store.prepare()
"""


@pytest.fixture
def file(tmp_path):
    return shutil.copytree(RELEASE / "workspace", tmp_path / "workspace") / "store.sqlite"


def rows_of(store):
    with store.transaction() as connection:
        (found := MetaData()).reflect(connection)
        return {
            name: [row._asdict() for row in connection.execute(table.select())]
            for name, table in found.tables.items()
        }


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return hashlib.sha256("".join(connection.iterdump()).encode()).hexdigest()


@pytest.fixture
def old_store(empty_store, file):
    return filled(empty_store, file, "1")


def filled(empty_store, file, format):
    with closing(Store(Location.of_file(file))) as released:
        rows = rows_of(released)
    with empty_store.transaction() as connection:
        if schema := empty_store.location.schema:
            postgres.set_up(connection, schema)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", migrations.__path__[0])
        alembic.upgrade(config, format)
        (tables := MetaData()).reflect(connection)
        for name in filter(rows.get, rows.keys() - {FORMAT_TABLE}):
            connection.execute(tables.tables[name].insert(), rows[name])
    return empty_store


def layout(topic):
    return topic["id"], topic["name"], topic["pages"], list(map(layout, topic["children"]))


def test_every_run_keeps_its_tree_pages_reasons_and_changes(old_store):
    before = rows_of(old_store)
    old_store.prepare()
    assert old_store.format() == FORMAT
    assert [run.id for run in history(old_store)] == [1, 2]
    for run, name in ((1, "first-tree.json"), (2, "workspace/tree.json")):
        then = json.loads((RELEASE / name).read_bytes())["root"]
        assert layout(read_root(old_store, run).to_dict()) == layout(then)
        pages = [row for row in before["pages"] if row["run"] == run]
        held = {row["url"]: row["version"] for row in pages if not row["reason"]}
        assert page_versions(old_store, run) == held
        skipped = skipped_pages(old_store, run)
        assert {p.url: p.reason for p in skipped} == {
            row["url"]: row["reason"] for row in pages if row["reason"]
        }
        assert {page.code for page in skipped if page.reason == "HTTP 404"} == {"http_error"}
    assert [(c.run, len(c.pages.edited)) for c in stored_changes(old_store, 9, 2)] == [
        (2, 1),
        (1, 0),
    ]


def test_the_index_of_format_2_serves_at_once(empty_store, tmp_path):
    file = shutil.copy(RELEASE.with_name("format-2") / "workspace/store.sqlite", tmp_path)
    filled(empty_store, file, "2").prepare()
    found = find(Workspace(tmp_path, Settings(), empty_store), "rye loaf left a whoel day", 1)
    assert found.corrected == "rye loaf left a whole day"
    assert "A rye loaf is best left for a whole day" in found.hits[0].snippet


def test_a_migration_that_fails_at_its_end_leaves_format_1_whole(old_store):
    before = rows_of(old_store)

    @event.listens_for(old_store.engine, "before_cursor_execute")
    def interrupt(connection, cursor, statement, *rest):
        if "CREATE TABLE postings" in statement:
            raise HiersumError("interrupted")

    with pytest.raises(HiersumError, match="interrupted"):
        old_store.prepare()
    assert rows_of(old_store) == before


def test_a_killed_migration_leaves_format_1_whole(file):
    before = dump(file)
    assert subprocess.run([sys.executable, "-c", KILLED, file]).returncode == 9
    assert dump(file) == before
    assert hiersum.load(file.parent).run.id == 2


def test_a_full_disk_leaves_format_1_whole(file):
    before = dump(file)
    with closing(Store(Location.of_file(file))) as store:
        with store.transaction() as connection:
            connection.execute(text("PRAGMA max_page_count = 1"))  # That is, no more than now.
        with pytest.raises(HiersumError, match="disk is full"):
            store.prepare()
    assert dump(file) == before


@pytest.mark.parametrize("read_only", ["workspace", "store.sqlite"])
def test_a_read_only_workspace_opens_and_stays_as_it_is(file, read_only, monkeypatch):
    before = file.read_bytes()
    # Root may write anywhere, so rights on the folder would not show this.
    monkeypatch.setattr("os.access", lambda path, mode: Path(path).name != read_only)
    assert hiersum.load(file.parent).run.id == 2
    assert file.read_bytes() == before


def test_a_reader_migrates_no_store_that_another_command_is_at_work_in(file):
    before = dump(file)
    with locked(file.parent):
        assert hiersum.load(file.parent).run.id == 2
    assert dump(file) == before

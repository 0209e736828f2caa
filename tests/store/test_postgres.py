import socket
import sys
from contextlib import closing
from importlib.util import find_spec

import pytest
from services import PASSWORD, eventually, free_port
from sqlalchemy import text
from support import missing

from hiersum.errors import HiersumError
from hiersum.options import Settings
from hiersum.store.database import Location, Store
from hiersum.store.postgres import without_password
from hiersum.store.runs import history, start_run


def opened(url, schema):
    return closing(Store(Location(url, schema)))


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://me:s%40cret@db:5433/sites", "postgresql://me@db:5433/sites"),
        ("postgresql://db/s?password=x&sslmode=require", "postgresql://db/s?sslmode=require"),
        ("postgresql+psycopg://me:a/b:c@db/s?sslpassword=x", "postgresql://me@db/s"),
    ],
)
def test_passwords_are_left_out(url, expected):
    assert without_password(url) == str(Location(url, "schema")) == expected


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:secret@db",
        "postgres://me:a@secret@db",
        "postgres://me:secret/s",
        "password=secret",
        "postgres://me:secret@a..b",
        "postgres://db?port=secret",
    ],
)
def test_a_malformed_url_is_not_quoted(url):
    if not find_spec("psycopg"):
        missing("needs the extra 'cluster'")
    with pytest.raises(HiersumError, match="no PostgreSQL URL") as refusal:
        Store(Location(url, "schema"))
    assert "secret" not in str(refusal.value)


def test_without_the_driver_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(HiersumError, match=r'pip install "\.\[cluster\]"'):
        Store(Location("postgresql://127.0.0.1/sites", "schema"))


def test_schemas_of_one_database_are_apart(postgres):
    with opened(postgres, "one") as one, opened(postgres, "other") as other:
        with one.exclusively(), other.exclusively():
            one.prepare()
            other.prepare()
            start_run(one, Settings())
        assert (len(history(one)), len(history(other))) == (1, 0)


def test_a_schema_has_one_writer(postgres):
    def free():
        try:
            with second.exclusively():
                return True
        except HiersumError as error:
            assert "in use by another hiersum command" in str(error)

    with opened(postgres, "busy") as first, opened(postgres, "busy") as second:
        with first.exclusively():
            assert not free()
        eventually(free)


def test_a_server_out_of_reach_gives_one_line(postgres):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        start = f"postgresql://me:{PASSWORD}@127.0.0.1"
        causes = {
            f"{start}:{free_port()}/sites": "refused",
            f"{start}:{silent.getsockname()[1]}/sites?connect_timeout=2": "timeout",
            postgres.replace(PASSWORD, PASSWORD * 2): "authentication failed",
            f"{postgres}?no_such_option=1": "no_such_option",
        }
        for url, cause in causes.items():
            with opened(url, "any") as store, pytest.raises(HiersumError, match=cause) as failure:
                store.prepare()
            assert PASSWORD not in str(failure.value)
            assert "\n" not in str(failure.value)


def test_a_connection_lost_midway_undoes_its_transaction(postgres):
    with opened(postgres, "lost") as store:
        store.prepare()
        start_run(store, Settings())
        lost = pytest.raises(HiersumError, match="terminating connection")
        with lost, store.transaction() as connection:
            connection.execute(text("DELETE FROM runs"))
            connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))
        assert len(history(store)) == 1

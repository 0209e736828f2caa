import secrets
from contextlib import closing

import pytest

from hiersum.store.database import Location, Store


@pytest.fixture(params=["sqlite", "postgres"])
def empty_store(request, tmp_path):
    """A store without tables. Every test that asks for one runs on both databases."""
    if request.param == "sqlite":
        location = Location.of_file(tmp_path / "odd ?%#name.sqlite")
    else:
        location = Location(request.getfixturevalue("postgres"), f"Test {secrets.token_hex(4)}")
    with closing(Store(location)) as store:
        yield store


@pytest.fixture
def store(empty_store):
    empty_store.prepare()
    return empty_store

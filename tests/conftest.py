import os
import signal
from contextlib import ExitStack, closing

import pytest
from services import Cluster, postgres_server
from support import serving

# Scrapy's first cookie would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
# No test may touch the store of whoever runs it.
os.environ.pop("HIERSUM_STORE", None)
# A script's background job ignores Ctrl-C, and the commands that tests interrupt would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def serve():
    """Serve a folder on loopback until the test ends, and give its URL."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))


@pytest.fixture(scope="session")
def postgres():
    """The URL of a PostgreSQL database, with its password."""
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def dask(tmp_path_factory):
    """The address of a Dask scheduler with two workers, which tests share and must not harm."""
    with closing(Cluster(tmp_path_factory.mktemp("dask"))) as cluster:
        cluster.add_workers(2)
        yield cluster.address


@pytest.fixture
def cluster(tmp_path_factory):
    """A Dask scheduler for one test, which adds workers to it and may kill any of them."""
    with closing(Cluster(tmp_path_factory.mktemp("dask"))) as cluster:
        yield cluster

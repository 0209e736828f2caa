import gc
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing

import pytest
import warm
from services import Cluster, postgres_server
from support import WARM_SOCKET, serving

# Scrapy's first cookie would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
# Idle threads of BLAS would spin, and forks could not use them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# The crawler's pauses and back-off pass this many times faster.
os.environ["_HIERSUM_CLOCK_SPEED"] = "100"
# Dask would keep watch on itself a hundred times a second.
os.environ["DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED"] = "False"
os.environ["DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL"] = "1s"
# No test may touch the store of whoever runs it.
os.environ.pop("HIERSUM_STORE", None)
# A script's background job ignores Ctrl-C, and the commands that tests interrupt would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Look for garbage as seldom as the command line does.
gc.set_threshold(50_000)


def pytest_collection_finish():
    """The modules and tests are here to stay, so the collector need not visit them."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def warm_processes():
    """Commands and crawlers are forked from a process that has their libraries loaded."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        address, pipe = f"{folder}/socket", subprocess.PIPE
        words = [sys.executable, "-P", "-X", "utf8", warm.__file__, address]
        with subprocess.Popen(words, stdin=pipe, stdout=pipe) as server:
            server.stdout.readline()
            WARM_SOCKET.append(address)
            patch.setattr("hiersum.ingest.spider.COMMAND", warm.words(address, warm.CRAWLER))
            yield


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


@pytest.fixture(scope="module")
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

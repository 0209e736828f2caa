import signal
import socket
import subprocess
import sys
import time

import pytest
from services import free_port

from hiersum.errors import HiersumError
from hiersum.runtime.workers import workers


@pytest.fixture
def shorten(cluster, monkeypatch):
    """Cut short the waits that are sure to be in vain. The others outlast a busy machine."""

    def limit(*names, seconds=0.3):
        for name in names:
            monkeypatch.setattr(f"hiersum.runtime.cluster.SECONDS_{name}", seconds)

    limit("TO_CONNECT", "TO_ANSWER", "WITHOUT_WORKERS", seconds=60)
    return limit


def fails(address, cause, then=lambda: None):
    """Work that would take minutes ends with this cause, after `then` has been called."""

    def delays():
        yield 600
        then()
        yield 600

    with pytest.raises(HiersumError, match=cause), workers(address, 1) as mapper:
        list(mapper(time.sleep, delays()))


def test_without_dask_the_extra_is_named():
    script = "import sys; sys.modules['distributed'] = None; import hiersum.runtime.cluster"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert failed.stderr.endswith('install it with: pip install ".[cluster]"\n')


def test_an_address_without_a_scheduler(shorten, serve, tmp_path):
    shorten("TO_CONNECT")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        addresses = [
            f"tcp://127.0.0.1:{free_port()}",
            f"127.0.0.1:{silent.getsockname()[1]}",
            serve(tmp_path).replace("http", "tcp").rstrip("/"),
            serve(tmp_path),
            "tcp://127.0.0.1:port",
        ]
        for address in addresses:
            fails(address, "No Dask scheduler answers")


def test_no_workers_or_workers_of_another_version(cluster, shorten, tmp_path):
    shorten("WITHOUT_WORKERS")
    fails(cluster.address, "has no workers")
    (metadata := tmp_path / "hiersum-0.0.1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: hiersum\nVersion: 0.0.1\n")
    cluster.add_workers(1, PYTHONPATH=str(tmp_path))
    shorten("WITHOUT_WORKERS", seconds=60)
    fails(cluster.address, r"has hiersum 0\.0\.1; install")


def test_all_workers_lost(cluster, shorten):
    def lose_them():
        cluster.workers[0].kill()
        shorten("WITHOUT_WORKERS")

    cluster.add_workers(1)
    fails(cluster.address, "has no workers", lose_them)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM])
def test_a_scheduler_lost_midway(cluster, shorten, blow):
    def lose_it():
        cluster.scheduler.send_signal(blow)
        shorten("TO_CONNECT", "TO_ANSWER", "WITHOUT_WORKERS")

    cluster.add_workers(1)
    fails(cluster.address, "was lost|no workers", lose_it)

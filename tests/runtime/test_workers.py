import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from services import ended, eventually
from threadpoolctl import threadpool_info

from hiersum.errors import HiersumError
from hiersum.model.work import HERE, Executor
from hiersum.runtime.workers import (
    PAGES_WORTH_HELPER,
    PAGES_WORTH_PROCESSES,
    TASKS_PER_WORKER,
    helper,
    workers,
)

# A script without a __main__ guard, whose two workers both say that they are at work.
BUSY = """
import os, time
from hiersum.runtime.workers import on_cores
try:
    with on_cores(2) as mapper:
        list(mapper(lambda _: (os.write(1, b"%d\\n" % os.getpid()), time.sleep(600)), range(2)))
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)


@pytest.fixture(params=["here", "cores", "dask"])
def mapper(request, two_cores):
    dask = request.getfixturevalue("dask") if request.param == "dask" else None
    with workers(dask, PAGES_WORTH_PROCESSES if request.param == "cores" else 1) as mapper:
        yield mapper


def test_results_come_in_order(mapper):
    late_first = lambda number: time.sleep(0.2 * (number == 0)) or number**2  # noqa: E731
    assert list(mapper(late_first, range(30))) == [number**2 for number in range(30)]
    assert list(mapper(abs, [])) == []


def test_items_arrive_as_they_were_sent(mapper):
    items = [(len, "abc"), {"key": [1, (2,)]}, (len, "abc")]
    assert list(mapper(lambda item: item, items)) == items


def test_items_are_taken_only_when_there_is_room(mapper):
    endless = itertools.count()
    assert next(mapper(abs, endless)) == 0
    assert next(endless) <= 2 * TASKS_PER_WORKER


def test_a_task_s_error_is_the_caller_s(mapper):
    with pytest.raises(ValueError, match="many"):
        list(mapper(int, ["1", "many"]))


def test_blas_has_one_thread(mapper):
    def threads(_array):
        return {library["num_threads"] for library in threadpool_info()}

    assert list(mapper(threads, [np.ones(2)])) == [{1}]


@pytest.mark.parametrize(
    ("pages", "cores", "here"), [(1499, 2, True), (1500, 1, True), (1500, 2, False)]
)
def test_processes_are_for_large_sites_and_several_cores(monkeypatch, pages, cores, here):
    monkeypatch.setattr("loky.cpu_count", lambda: cores)
    with workers(None, pages) as mapper:
        assert (next(mapper(lambda _: os.getpid(), [0])) == os.getpid()) is here


def test_an_idle_worker_leaves_and_another_takes_the_next_task(two_cores, monkeypatch):
    monkeypatch.setattr("hiersum.runtime.workers.IDLE_SECONDS", 0.2)
    with workers(None, PAGES_WORTH_PROCESSES) as mapper:
        [first] = mapper(lambda _: os.getpid(), [0])
        eventually(lambda: not psutil.pid_exists(first), 30)
        assert list(mapper(abs, [-1])) == [1]


def test_a_helper_begins_before_it_is_asked_and_ends_with_its_context(two_cores, tmp_path):
    def sign(file):
        file.touch()
        return os.getpid()

    with helper(PAGES_WORTH_HELPER, "json") as mapper:
        done = Executor(helper=mapper).aside.each("Signing", sign, [tmp_path / "begun"], 1)
        eventually((tmp_path / "begun").exists)
        [pid] = done
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("pages", "cores", "is_daemon"),
    [(299, 2, False), (1500, 2, False), (300, 1, False), (300, 2, True)],
)
def test_a_helper_is_for_a_middling_site_and_a_spare_core(monkeypatch, pages, cores, is_daemon):
    monkeypatch.setattr("loky.cpu_count", lambda: cores)
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", is_daemon)
    with helper(pages, "json") as mapper:
        assert mapper is None


def test_a_site_that_outgrows_its_helper_keeps_to_its_workers(two_cores):
    with workers(None, PAGES_WORTH_PROCESSES) as mapper:
        assert Executor(mapper, helper=HERE).aside.mapper is mapper


def test_a_dead_worker_gives_one_line(two_cores):
    died = pytest.raises(HiersumError, match="worker process died")
    with died, workers(None, PAGES_WORTH_PROCESSES) as mapper:
        list(mapper(os._exit, [1]))


@pytest.mark.parametrize("how", ["kill -9", "ctrl-c"])
def test_workers_end_with_their_parent(tmp_path, how):
    (script := tmp_path / "busy.py").write_text(BUSY)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script], process_group=0, **pipes) as parent:
        children = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        if how == "ctrl-c":
            os.killpg(parent.pid, signal.SIGINT)
            assert parent.communicate(timeout=60) == (b"", b"")
        else:
            parent.kill()
    eventually(lambda: all(map(ended, children)))

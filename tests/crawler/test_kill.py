import os
import signal
import subprocess
import threading
from contextlib import ExitStack, closing

import psutil
import pytest
import warm
from services import WarmProcess, ended, eventually, fork_of
from support import command
from web import Site, crawl, page, robots, stored, word

from hiersum.model.reasons import Reason
from hiersum.store.database import Location, Store
from hiersum.store.frontier import VISITS_PER_COMMIT, read_pages

PAGES = 200
AT_ONCE = 4
"""So many requests of a crawler that is dead may still reach us."""


class Orchard(Site):
    """A tree of pages. After `budget` more answers it holds the others back."""

    def __init__(self):
        self.budget, self.waiting, self.gate = PAGES * 9, 0, threading.Condition()
        super().__init__({"/robots.txt": robots(""), "/": self.answer})
        self.routes |= {f"/?n={number}": self.answer for number in range(1, PAGES)}

    def answer(self, asked):
        with self.gate:
            self.waiting += 1
            self.gate.wait_for(lambda: self.budget > 0)
            self.waiting -= 1
            self.budget -= 1
        number = int(asked.path.partition("=")[2] or 0)
        below = range(5 * number + 1, min(5 * number + 6, PAGES))
        return page(f"Tree {word(number)} of {self.url}", *(f"?n={child}" for child in below))

    def stall_after(self, answers):
        with self.gate:
            self.budget = answers
            self.gate.notify_all()

    def carry_on(self):
        self.stall_after(PAGES * 9)

    def is_stalled(self):
        with self.gate:
            return self.waiting and not self.budget

    def __exit__(self, *error):
        self.carry_on()
        super().__exit__(*error)


def stalled_crawl(site, answers, *arguments):
    """A command that is under way, and the stand-in of its crawler."""
    eventually(lambda: not site.waiting)
    site.stall_after(answers)
    process = WarmProcess(warm.COMMAND_LINE, "crawl", *arguments, stderr=subprocess.PIPE, text=True)
    eventually(lambda: site.is_stalled() or process.poll() is not None)
    assert process.poll() is None, process.stderr.read()
    return process, process.fork.children()


def committed(folder, site):
    """The paths of the pages that the first run has stored."""
    with closing(Store(Location.of_file(folder / "store.sqlite"), reading=True)) as store:
        pages = read_pages(store, 1).values()
    return {"/" + page.url.removeprefix(site.url) for page in pages if page.fresh}


def test_a_crawl_killed_three_times_ends_as_an_undisturbed_one(tmp_path):
    with Orchard() as site:
        calm, folder, done = crawl(tmp_path / "calm", site.url), tmp_path / "killed", set()
        arguments = site.url, "-o", folder, "--delay", 0, "--header", "X-Key: sesame"
        for victim in ("parent", "crawler", "interrupt"):
            site.log.clear()
            process, (started,) = stalled_crawl(site, 50, *arguments)
            crawler = fork_of(started)
            least = len(done) + 50 - VISITS_PER_COMMIT - AT_ONCE
            eventually(lambda least=least: len(committed(folder, site)) >= least)
            assert "sesame" not in " ".join([*started.cmdline(), *started.environ().values()])
            assert not [c for c in crawler.net_connections() if c.status == psutil.CONN_LISTEN]
            if victim == "interrupt":
                process.send_signal(signal.SIGINT)
            else:
                (process if victim == "parent" else crawler).kill()
            assert "Traceback" not in process.communicate()[1] and process.returncode
            eventually(lambda crawler=crawler: ended(crawler))
            site.carry_on()
            assert done.isdisjoint(asked.path for asked in site.log)
            done, arguments = committed(folder, site), (folder,)
        site.log.clear()
        command("crawl", folder)
    assert len(calm.pages) == PAGES and stored(folder, site.url) == calm
    assert done.isdisjoint(asked.path for asked in site.log)


def test_a_resumed_crawl_obeys_the_new_robots_txt(tmp_path):
    with Orchard() as site:
        process, (started,) = stalled_crawl(site, 20, site.url, "-o", tmp_path, "--delay", 0)
        crawler = fork_of(started)
        process.kill()
        process.communicate()
        eventually(lambda: ended(crawler))
        site.carry_on()
        site.routes["/robots.txt"] = robots("User-agent: *\nDisallow: /?")
        done = committed(tmp_path, site)
        command("crawl", tmp_path)
    resumed = stored(tmp_path, site.url)
    assert resumed.pages.keys() == done and set(resumed.reasons.values()) == {Reason.ROBOTS.words}


@pytest.fixture
def hosts():
    with ExitStack() as sites:
        yield [sites.enter_context(Orchard()) for _ in range(2)]


def test_the_hosts_of_a_killed_worker_resume_on_another(hosts, postgres, cluster, tmp_path):
    cluster.add_workers(2)
    hosts[1].stall_after(100)
    flags = "-o", tmp_path, "--delay", 0, "--store", postgres, "--dask", cluster.address
    process, local = stalled_crawl(hosts[0], 100, *(host.url for host in hosts), *flags)
    eventually(hosts[1].is_stalled)
    (crawler,) = map(fork_of, cluster.workers[0].fork.children())
    cluster.workers[0].kill()
    eventually(lambda: ended(crawler))
    for host in hosts:
        host.carry_on()
    errors = process.communicate()[1]
    assert process.returncode == 0 and not local, errors
    assert f"{2 * PAGES} fetched, 0 unchanged, 0 skipped, 0 failed" in errors
    # Starting again would have asked for the first 100 twice.
    assert all(len(host.asked("/?")) < PAGES + 90 for host in hosts)


def test_a_crawl_on_workers_ends_with_its_command(hosts, postgres, dask, tmp_path):
    from distributed import Client

    flags = "-o", tmp_path, "--delay", 0, "--store", postgres, "--dask", dask
    process, _ = stalled_crawl(hosts[0], 5, hosts[0].url, *flags)
    with Client(dask, set_as_default=False) as client:
        workers = map(psutil.Process, client.run(os.getpid).values())
    (crawler,) = (
        fork_of(child)
        for worker in workers
        for child in worker.children()
        if "crawler" in str(child.cmdline())
    )
    process.kill()
    process.communicate()
    eventually(lambda: ended(crawler))
    hosts[0].carry_on()


def test_workers_hold_the_pages_of_a_local_crawl(postgres, dask, tmp_path, monkeypatch):
    with Site() as one, Site() as two:
        # Each host has a page that only the other links to.
        one.routes = {"/": page("One.", two.url + "a"), "/b": page("B\0.", two.url + "c" * 5000)}
        two.routes = {
            "/": page("Two."),
            "/a": page("A.", one.url + "b"),
            "/" + "c" * 5000: page("C."),
        }
        local = crawl(tmp_path / "local", one.url, two.url)
        monkeypatch.setenv("HIERSUM_STORE", postgres)
        assert crawl(tmp_path / "spread", one.url, two.url, dask=dask) == local
    assert len(local.pages) == 5 and not list((tmp_path / "spread").glob("*.sqlite"))

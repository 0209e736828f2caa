import signal
import subprocess
import threading
from contextlib import ExitStack

import psutil
import pytest
from services import ended, eventually
from support import HIERSUM, command
from web import Site, crawl, page, robots, stored, word

PAGES = 400


class Orchard(Site):
    """A tree of pages. After `budget` more requests it holds its answers back."""

    def __init__(self):
        self.budget, self.open = PAGES * 9, threading.Event()
        super().__init__({"/robots.txt": robots(""), "/": self.answer})
        self.routes |= {f"/?n={number}": self.answer for number in range(1, PAGES)}

    def answer(self, asked):
        self.budget -= 1
        if self.budget < 0:
            self.open.wait(60)
        number = int(asked.path.partition("=")[2] or 0)
        below = range(5 * number + 1, min(5 * number + 6, PAGES))
        return page(f"Tree {word(number)} of {self.url}", *(f"?n={child}" for child in below))

    def stall_after(self, requests):
        self.budget, self.open = requests, threading.Event()

    def carry_on(self):
        self.budget = PAGES * 9
        self.open.set()


def stalled_crawl(site, requests, *arguments):
    """A command that is under way, and its crawler."""
    site.stall_after(requests)
    words = [HIERSUM, "crawl", *map(str, arguments)]
    process = subprocess.Popen(words, stderr=subprocess.PIPE, text=True)
    eventually(lambda: site.budget < 0 or process.poll() is not None)
    assert process.poll() is None, process.stderr.read()
    return process, psutil.Process(process.pid).children()


def test_a_crawl_killed_three_times_ends_as_an_undisturbed_one(tmp_path):
    with Orchard() as site:
        calm = crawl(tmp_path / "calm", site.url)
        requests, folder = len(site.log), tmp_path / "killed"
        arguments = site.url, "-o", folder, "--delay", 0, "--header", "X-Key: sesame"
        for victim in ("parent", "crawler", "interrupt"):
            process, (crawler,) = stalled_crawl(site, 100, *arguments)
            assert "sesame" not in " ".join([*crawler.cmdline(), *crawler.environ().values()])
            assert not [c for c in crawler.net_connections() if c.status == psutil.CONN_LISTEN]
            if victim == "interrupt":
                process.send_signal(signal.SIGINT)
            else:
                (process if victim == "parent" else crawler).kill()
            assert "Traceback" not in process.communicate()[1] and process.returncode
            eventually(lambda crawler=crawler: ended(crawler), seconds=20)
            site.carry_on()
            arguments = (folder,)
        command("crawl", folder)
    assert len(calm.pages) == PAGES and stored(folder, site.url) == calm
    assert len(site.log) - requests <= 1.25 * requests


def test_a_resumed_crawl_obeys_the_new_robots_txt(tmp_path):
    with Orchard() as site:
        process, (crawler,) = stalled_crawl(site, 60, site.url, "-o", tmp_path, "--delay", 0)
        process.kill()
        process.communicate()
        eventually(lambda: ended(crawler))
        site.carry_on()
        site.routes["/robots.txt"] = robots("User-agent: *\nDisallow: /?")
        site.log.clear()
        command("crawl", tmp_path)
    assert not site.asked("/?")


@pytest.fixture
def hosts():
    with ExitStack() as sites:
        yield [sites.enter_context(Orchard()) for _ in range(2)]


def test_the_hosts_of_a_killed_worker_resume_on_another(hosts, postgres, cluster, tmp_path):
    cluster.add_workers(2)
    hosts[1].stall_after(100)
    flags = "-o", tmp_path, "--delay", 0, "--store", postgres, "--dask", cluster.address
    process, local = stalled_crawl(hosts[0], 100, *(host.url for host in hosts), *flags)
    eventually(lambda: hosts[1].budget < 0)
    (crawler,) = psutil.Process(cluster.workers[0].pid).children()
    cluster.workers[0].kill()
    eventually(lambda: ended(crawler), seconds=20)
    for host in hosts:
        host.carry_on()
    errors = process.communicate()[1]
    assert process.returncode == 0 and not local, errors
    assert f"{2 * PAGES} fetched, 0 unchanged, 0 skipped, 0 failed" in errors
    assert all(len(host.log) <= 1.25 * PAGES for host in hosts)


def test_a_crawl_on_workers_ends_with_its_command(hosts, postgres, cluster, tmp_path):
    cluster.add_workers(1)
    flags = "-o", tmp_path, "--delay", 0, "--store", postgres, "--dask", cluster.address
    process, _ = stalled_crawl(hosts[0], 20, hosts[0].url, *flags)
    (crawler,) = psutil.Process(cluster.workers[0].pid).children()
    process.kill()
    process.communicate()
    eventually(lambda: ended(crawler), seconds=20)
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

"""PostgreSQL and Dask on loopback, for the tests that need them."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import psutil
import warm
from support import WARM_SOCKET, missing, warmly

PASSWORD = "open-sesame"


def eventually(condition, seconds=120):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def fork_of(stand_in):
    """The process that does the work of one that was started `warmly`."""
    link = Path(warm.pid_file(WARM_SOCKET[0], stand_in.pid))
    eventually(link.is_symlink)
    return psutil.Process(int(link.readlink().name))


class WarmProcess(subprocess.Popen):
    """A program that runs for a while. Signals go to `fork`, and not to its stand-in."""

    def __init__(self, program, *arguments, **options):
        super().__init__(warmly(program, *arguments), **options)
        self.fork = fork_of(self)

    def send_signal(self, number):
        with suppress(psutil.NoSuchProcess):
            self.fork.send_signal(number)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def postgres_server():
    """The URL, with its password, of a database on a server of its own."""
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not initdb or not find_spec("psycopg"):
        missing("needs PostgreSQL's initdb and the extra 'cluster'")
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:

        def call(program, *arguments):
            words = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(words, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(PASSWORD)
        port = free_port()
        call("initdb", "-N", "-E", "UTF8", "-U", "hiersum", "-A", "password", "--pwfile=password")
        call("pg_ctl", "start", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {port} -k ''")
        try:
            yield f"postgresql://hiersum:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "stop", "-m", "immediate")


class Cluster:
    """A Dask scheduler at `address`, and `workers`: processes that nothing restarts."""

    def __init__(self, folder):
        if not find_spec("distributed"):
            missing("needs the extra 'cluster'")
        self.folder = folder
        self.workers = []
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, role, *arguments, **environment):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        # Workers can import the tests' helpers, and see nothing of the current folder.
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent), **environment}
        with (self.folder / "log").open("a") as log:
            program = f"from distributed.cli.dask_{role} import main; main()"
            return WarmProcess(
                program, *arguments, *local, cwd=self.folder, env=environment, stderr=log
            )

    def add_workers(self, count, **environment):
        from distributed import Client

        alone = "--no-nanny", "--nthreads", "1", "--local-directory", self.folder
        for _ in range(count):
            self.workers.append(self.start("worker", self.address, *alone, **environment))
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(sum(each.poll() is None for each in self.workers), timeout=120)

    def close(self):
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()

"""Real processes that need not import the libraries again, which is most of a small run's time.

`python warm.py SOCKET` imports them once, and forks for each `python warm.py SOCKET PROGRAM
ARGUMENTS...`, where the program is Python code. The fork takes over the streams, folder and
environment of that small process, which stands in for it: each ends when the other does.
"""

import marshal
import os
import socket
import sys

CRAWLER = "from hiersum.crawler.__main__ import main; main()"
COMMAND_LINE = "from hiersum.cli import main; main()"
# Not Playwright: some tests check that a crawl does without it.
LIBRARIES = """
alembic.op hiersum.cli hiersum.crawler.__main__ hiersum.crawler.browser.handler
hiersum.crawler.middlewares.addresses hiersum.crawler.middlewares.bodies
hiersum.crawler.middlewares.cookies hiersum.crawler.middlewares.credentials
hiersum.crawler.transport hiersum.report.page hiersum.jobs.run hiersum.pipeline.audit
hiersum.pipeline.rebuild hiersum.report.texts hiersum.runtime.repeat
hiersum.store.migrations hiersum.read.formats.html networkx protego rich.cells
scipy.cluster.hierarchy scrapy.core.engine scrapy.downloadermiddlewares.cookies
scrapy.downloadermiddlewares.httpcompression scrapy.pqueues scrapy.spidermiddlewares.referer
scrapy.squeues twisted.internet.asyncioreactor
"""
EXTRAS = "distributed.cli.dask_scheduler distributed.cli.dask_worker psycopg"


def words(address, program):
    return sys.executable, "-I", "-S", __file__, str(address), program


def pid_file(address, stand_in):
    """A link whose target is the process id of this stand-in's fork."""
    return f"{address}.{stand_in}"


def stand_in(address, program, arguments):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        request = os.getpid(), program, arguments, dict(os.environ), os.getcwd()  # noqa: PTH109
        socket.send_fds(server, [b"!"], [0, 1, 2])
        server.sendall(marshal.dumps(request))
        code = int(server.recv(8))
    if code < 0:
        os.kill(os.getpid(), -code)
    os._exit(code)


def serve(address):
    import select
    from contextlib import suppress

    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        print(flush=True)  # Callers may queue from now on.
        if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
            return  # No test had a use for us.
        load()
        sys.modules["hiersum.ingest.spider"].COMMAND = words(address, CRAWLER)
        forks = {}  # Each under both of its ends: its own, and its stand-in's.
        while sys.stdin not in (ready := select.select([*forks, listener, sys.stdin], [], [])[0]):
            if ready[0] is listener:
                with suppress(EOFError):  # A stand-in may be killed before it has spoken.
                    fork = Fork(address, listener.accept()[0])
                    forks |= dict.fromkeys(fork.ends, fork)
            else:
                fork = forks[ready[0]]
                del forks[fork.ends[0]], forks[fork.ends[1]]
                fork.finish()
        for fork in set(forks.values()):
            fork.finish()


def load():
    import gc
    from contextlib import suppress
    from importlib import import_module

    gc.disable()
    for library in LIBRARIES.split():
        import_module(library)
    for library in EXTRAS.split():
        with suppress(ImportError):
            import_module(library)
    gc.freeze()
    gc.enable()


class Fork:
    def __init__(self, address, caller):
        streams = socket.recv_fds(caller, 1, 3)[1]
        with caller.makefile("rb") as file:
            stand_in, *request = marshal.load(file)
        self.caller, self.link, self.pid = caller, pid_file(address, stand_in), os.fork()
        if not self.pid:
            call(streams, *request)
        for stream in streams:
            os.close(stream)
        os.symlink(str(self.pid), self.link)  # noqa: PTH211
        self.ends = os.pidfd_open(self.pid), caller.fileno()

    def finish(self):
        """End the fork, if it has not ended, and tell its stand-in how it did."""
        from contextlib import suppress

        os.kill(self.pid, 9)
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        os.unlink(self.link)  # noqa: PTH108
        os.close(self.ends[0])
        with self.caller, suppress(OSError):
            self.caller.send(b"%d" % code)


def call(streams, program, arguments, environment, folder):
    import traceback

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv, code = ["hiersum", *arguments], 0
    try:
        exec(program, {"__name__": "__main__"})
    except SystemExit as stop:
        code = stop.code or 0
    except BaseException:
        traceback.print_exc()
        code = 1
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)
        finally:
            os._exit(120)  # As Python does when its last flush fails.


if __name__ == "__main__":
    if sys.argv[2:]:
        stand_in(sys.argv[1], sys.argv[2], sys.argv[3:])
    serve(sys.argv[1])
    os._exit(0)  # Unloading the libraries would take a while.

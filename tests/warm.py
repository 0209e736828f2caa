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
hiersum.crawler.transport hiersum.export.report hiersum.jobs.run hiersum.pipeline.audit
hiersum.pipeline.rebuild hiersum.pipeline.report_texts hiersum.runtime.repeat
hiersum.store.migrations networkx protego rich.cells scipy.cluster.hierarchy scrapy.core.engine
scrapy.downloadermiddlewares.cookies scrapy.downloadermiddlewares.httpcompression scrapy.pqueues
scrapy.spidermiddlewares.referer scrapy.squeues twisted.internet.asyncioreactor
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
    import signal

    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        print(flush=True)  # Callers may queue from now on.
        if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
            return  # No test had a use for us.
        load()
        sys.modules["hiersum.ingest.spider"].COMMAND = words(address, CRAWLER)
        signal.signal(signal.SIGCHLD, reap)
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            with listener.accept()[0] as caller:
                if not os.fork():
                    supervise(address, caller)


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


def reap(*_):
    """Unlike ignoring the forks' ends, this lets `time` count what they used."""
    from contextlib import suppress

    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def supervise(address, caller):
    import select
    import signal
    from pathlib import Path

    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        streams = socket.recv_fds(caller, 1, 3)[1]
        stand_in, *request = marshal.load(caller.makefile("rb"))
        if not (child := os.fork()):
            call(streams, *request)
        for stream in streams:
            os.close(stream)
        (link := Path(pid_file(address, stand_in))).symlink_to(str(child))
        if caller in select.select([caller, os.pidfd_open(child)], [], [])[0]:
            os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        link.unlink(missing_ok=True)
        caller.send(b"%d" % os.waitstatus_to_exitcode(status))
    finally:
        os._exit(0)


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
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code)


if __name__ == "__main__":
    if sys.argv[2:]:
        stand_in(sys.argv[1], sys.argv[2], sys.argv[3:])
    serve(sys.argv[1])
    os._exit(0)  # Unloading the libraries would take a while.

"""Real processes that need not import the libraries again, which is most of a small run's time.

`python warm.py SOCKET` imports them once, and forks for each `python warm.py SOCKET MODULE:FUNCTION
ARGUMENTS...`. The fork takes over the streams, folder and environment of that small process, which
stands in for it: it ends with the fork's exit code, and the fork ends with it.
"""

import marshal
import os
import socket
import sys

CRAWLER, COMMAND_LINE = "hiersum.crawler.__main__:main", "hiersum.cli:main"
LIBRARIES = """
alembic.command alembic.config alembic.op click hiersum.jobs.run hiersum.pipeline.rebuild networkx
protego rich.cells scipy.cluster.hierarchy scrapy.core.downloader.handlers.http11 scrapy.core.engine
scrapy.crawler scrapy.downloadermiddlewares.cookies scrapy.downloadermiddlewares.httpcompression
"""


def words(address, function):
    return sys.executable, "-I", "-S", __file__, str(address), function


def stand_in(address, function, arguments):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        request = marshal.dumps((function, arguments, dict(os.environ), os.getcwd()))  # noqa: PTH109
        socket.send_fds(server, [b"!"], [0, 1, 2])
        server.sendall(request)
        sys.exit(server.recv(1)[0])


def serve(address):
    import gc
    import select
    import signal
    from importlib import import_module

    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        print(flush=True)  # Callers may queue from now on.
        if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
            return  # No test had a use for us.
        for library in LIBRARIES.split():
            import_module(library)
        sys.modules["hiersum.ingest.spider"].COMMAND = words(address, CRAWLER)
        gc.freeze()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Then nobody need wait for the forks.
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            with listener.accept()[0] as caller:
                if not os.fork():
                    supervise(caller)


def supervise(caller):
    import select
    import signal

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    streams = socket.recv_fds(caller, 1, 3)[1]
    request = marshal.load(caller.makefile("rb"))
    if not (child := os.fork()):
        call(streams, *request)
    for stream in streams:
        os.close(stream)
    try:
        if caller in select.select([caller, os.pidfd_open(child)], [], [])[0]:
            os.kill(child, 9)
        caller.send(bytes([os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) % 256]))
    finally:
        os._exit(0)


def call(streams, function, arguments, environment, folder):
    import traceback
    from pkgutil import resolve_name

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv, code = ["hiersum", *arguments], 0
    try:
        resolve_name(function)()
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

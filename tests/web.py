"""A scripted web server on loopback, and a crawl of it as a user would get it."""

import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from hiersum.decode import decode
from hiersum.ingest.crawl import crawl_into
from hiersum.model.crawl import CrawlStats
from hiersum.options import Invocation
from hiersum.store.aliases import aliases
from hiersum.store.content import page_versions, read_bodies, skipped_pages
from hiersum.store.runs import last_crawled
from hiersum.workspace.folder import claim_workspace, open_workspace


@dataclass
class Reply:
    body: object = b""
    """Bytes, or an iterable of them, which is sent with no length."""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    path: str
    headers: object
    time: float
    status: int | None = None
    method: str = "GET"
    body: bytes = b""


def page(text, *links, head="", **headers):
    anchors = "".join(f'<a href="{link}">more</a> ' for link in links)
    markup = f"<!doctype html><title>Orchard</title>{head}<p>{text}</p>{anchors}"
    return Reply(markup.encode(), headers={k.replace("_", "-"): v for k, v in headers.items()})


def moved(target, status=302, **headers):
    return Reply(status=status, headers={"Location": target, **headers})


def robots(text):
    return Reply(text.encode(), headers={"Content-Type": "text/plain"})


def in_turn(*replies):
    """A route that gives these replies, and then the last for ever."""
    left = list(replies)
    return lambda asked: left.pop(0) if len(left) > 1 else left[0]


def trickle():
    """A body that never ends."""
    while True:
        yield b" " * 1024
        time.sleep(0.02)


def word(number):
    """A different word for each number."""
    return "q" + "".join("bcdfghjklm"[int(digit)] for digit in str(number))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, sent = self.server, self.rfile.read(int(self.headers["Content-Length"] or 0))
        asked = Asked(self.path, self.headers, time.monotonic(), None, self.command, sent)
        site.log.append(asked)
        route = site.routes.get(self.path, site.routes.get(self.path.partition("?")[0]))
        route = route or site.routes.get("*", Reply(status=404))
        reply = route(asked) if callable(route) else route
        if reply is None:
            return  # Hang up without a word.
        headers = {"Content-Type": "text/html", **reply.headers}
        validators = ("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")
        if any(headers.get(ours, 0) == self.headers[theirs] for ours, theirs in validators):
            reply = Reply(status=304)
        whole = isinstance(reply.body, bytes)
        if whole and reply.status != 304:
            headers.setdefault("Content-Length", len(reply.body))
        asked.status = reply.status
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in headers.items():
                for each in value if isinstance(value, list) else [value]:
                    if each is not None:
                        self.send_header(name, each)
            self.end_headers()
            if self.command != "HEAD":
                for chunk in [reply.body] if whole else reply.body:
                    self.wfile.write(chunk)

    do_HEAD = do_POST = do_PUT = do_GET  # noqa: N815

    def log_message(self, format, *args):
        """Say nothing."""


class Site(ThreadingHTTPServer):
    """`routes` maps paths, or "*", to replies or to functions of the request that give one."""

    request_queue_size = 64

    def __init__(self, routes=None, tls=None, host="127.0.0.1"):
        name = host
        if ":" in host:
            self.address_family, name = socket.AF_INET6, f"[{host}]"
        super().__init__((host, 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.log = routes or {}, []
        self.url = f"{'https' if tls else 'http'}://{name}:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def asked(self, prefix=""):
        return [asked for asked in self.log if asked.path.startswith(prefix)]


@dataclass
class Crawled:
    """A workspace's last crawl. URLs below `root` are given as paths."""

    account: CrawlStats
    pages: dict
    skipped: dict
    aliases: dict

    @property
    def reasons(self):
        return {url: skipped.reason for url, skipped in self.skipped.items()}

    def holding(self, text):
        return [url for url, markup in self.pages.items() if text in markup]


def crawl(folder, *sources, root=None, **options):
    once = {
        name: options.pop(name) for name in ("headers", "dask", "quick", "fresh") & options.keys()
    }
    with claim_workspace(sources, folder, {"delay": 0, **options}, Invocation(**once)) as workspace:
        crawl_into(workspace)
    return stored(folder, "/".join(sources[0].split("/")[:3]) if root is None else root)


def stored(folder, root):
    def short(url):
        return url.removeprefix(root.rstrip("/"))

    with open_workspace(folder) as workspace:
        store, run = workspace.store, last_crawled(workspace.store)
        bodies = read_bodies(store, list(page_versions(store, run.crawl).values()))
        return Crawled(
            run.stats,
            {short(body.url): decode(body.content, body.content_type) for body in bodies},
            {short(skipped.url): skipped for skipped in skipped_pages(store, run.crawl)},
            {short(name): short(url) for name, url in aliases(store, run.crawl).items()},
        )

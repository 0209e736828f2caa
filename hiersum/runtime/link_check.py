"""Asking other sites whether the pages that we link to exist, as politely as a crawl would."""

import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from threading import Lock
from urllib.parse import urlsplit
from urllib.request import HTTPErrorProcessor, Request, build_opener

from protego import Protego

from hiersum.model.crawl import Skipped
from hiersum.model.reasons import NoPageError, Reason
from hiersum.model.work import Progress
from hiersum.read.formats.actions import url_acts
from hiersum.urls import is_public, is_web, may_send, origin, readable, resolve

AGENT = f"hiersum/{version('hiersum')} (link checker)"
HOSTS_AT_ONCE = 16
DELAY, MAX_DELAY = 1.0, 30.0
"""Seconds between two requests to a public host, and the longest Crawl-delay that we wait for."""
TIMEOUT, MAX_REDIRECTS = 15, 10
MAX_ROBOTS = 512 * 1024
"""The bytes of robots.txt that RFC 9309 asks us to read."""
OFFLINE_HOSTS = 3
"""If none of so many hosts answers, the fault is ours."""
LOCAL = frozenset({"127.0.0.1"})


@dataclass
class _Host:
    turn: Lock = field(default_factory=Lock)
    next_time: float = 0
    robots: Protego | None = None
    failure: NoPageError | None = None
    """Why it is not asked again."""


class _AnyStatus(HTTPErrorProcessor):
    """Neither raises for an error nor follows a redirect, whose target must be checked first."""

    def http_response(self, request: Request, response: HTTPResponse) -> HTTPResponse:
        return response

    https_response = http_response


def check_links(urls: Iterable[str], site: str, progress: Progress) -> dict[str, Skipped]:
    """What came of each URL. `site` is a page of the site that links to them."""
    by_host = defaultdict(list)
    for url in sorted(filter(is_web, urls)):
        by_host[origin(url)].append(url)
    checker, found = _Checker(_addresses(site) if is_web(site) else LOCAL), {}
    total = sum(map(len, by_host.values()))

    def check_all(own: list[str]) -> None:
        for url in own:
            found[url] = checker.check(url)
            progress("Checking links", len(found), total)

    pool = ThreadPoolExecutor(HOSTS_AT_ONCE)
    try:
        list(pool.map(check_all, by_host.values()))
    finally:  # An interrupt does not wait for the rest.
        for own in by_host.values():
            own.clear()
        pool.shutdown(wait=False)
    if len(by_host) >= OFFLINE_HOSTS and all(s.code == Reason.NO_ANSWER for s in found.values()):
        return {url: Skipped(url, "skipped", "no other host could be reached") for url in found}
    return found


class _Checker:
    def __init__(self, sender: Collection[str]) -> None:
        self.sender, self.opener = sender, build_opener(_AnyStatus)
        self.hosts: dict[str, _Host] = {}

    def check(self, url: str) -> Skipped:
        try:
            end, status, _ = self.follow(url)
        except NoPageError as error:
            return Skipped(url, "failed", str(error), code=error.reason)
        detail = f"HTTP {status}" if end == url else f"redirects to {readable(end)}: HTTP {status}"
        code = Reason.HTTP_ERROR if status >= 400 else ""
        return Skipped(url, "failed" if code else "skipped", detail, status, code=code)

    def follow(self, url: str, is_robots: bool = False) -> tuple[str, int, bytes]:
        sender = self.sender
        for _ in range(MAX_REDIRECTS):
            if url_acts(url, is_signed_in=False, is_listed=False):
                raise NoPageError(Reason.ACTION)
            if not may_send(sender, _addresses(url)):
                raise NoPageError(Reason.PRIVATE_ADDRESS)
            status, target, body = self.ask(url, "GET") if is_robots else self.visit(url)
            if not (300 <= status < 400 and target and is_web(target)):
                return url, status, body
            sender, url = _addresses(url), target
        raise NoPageError(Reason.REDIRECT_LOOP)

    def visit(self, url: str) -> tuple[int, str | None, bytes]:
        """One request at a time to each host, and none that its robots.txt forbids."""
        host = self.hosts.setdefault(origin(url), _Host())
        with host.turn:
            try:
                if not (host.failure or host.robots):
                    host.robots = self.robots_of(url)
            except NoPageError as error:
                host.failure = error
            if host.failure or not (host.robots and host.robots.can_fetch(url, AGENT)):
                raise host.failure or NoPageError(Reason.ROBOTS)
            least = DELAY if any(map(is_public, _addresses(url))) else 0
            for method in ("HEAD", "GET"):  # Many servers answer HEAD with a false error.
                time.sleep(max(0, host.next_time - time.monotonic()))
                host.next_time = time.monotonic() + max(least, host.robots.crawl_delay(AGENT) or 0)
                if (answer := self.ask(url, method))[0] == 429:
                    host.failure = NoPageError(Reason.NOT_ASKED, "its host asked us to slow down")
                if answer[0] < 400 or host.failure:
                    break
            return answer

    def robots_of(self, url: str) -> Protego:
        _, status, body = self.follow(origin(url) + "/robots.txt", is_robots=True)
        robots = Protego.parse(body.decode("utf-8-sig", "replace") if status == 200 else "")
        if status >= 500 or status == 429 or (robots.crawl_delay(AGENT) or 0) > MAX_DELAY:
            raise NoPageError(Reason.ROBOTS, "its robots.txt fails, or asks for long waits")
        return robots

    def ask(self, url: str, method: str) -> tuple[int, str | None, bytes]:
        """The status, where it redirects to, and the body if it is that of a robots.txt."""
        try:
            request = Request(url, headers={"User-Agent": AGENT}, method=method)
            with self.opener.open(request, timeout=TIMEOUT) as answer:
                location = answer.headers.get("Location")
                body = answer.read(MAX_ROBOTS) if url.endswith("/robots.txt") else b""
                return answer.status, location and resolve(url, location), body
        except (OSError, HTTPException, ValueError) as error:
            is_tls = isinstance(getattr(error, "reason", error), ssl.SSLCertVerificationError)
            raise NoPageError(Reason.UNTRUSTED if is_tls else Reason.NO_ANSWER) from error


def _addresses(url: str) -> frozenset[str]:
    return _resolved(urlsplit(url).hostname)


@cache
def _resolved(host: str | None) -> frozenset[str]:
    try:
        return frozenset(str(address[0]) for *_, address in socket.getaddrinfo(host, None))
    except (OSError, UnicodeError):
        return frozenset()  # The request will fail, or a proxy will look the name up.

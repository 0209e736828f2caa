"""What a crawl works with while it lasts."""

import re
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from hiersum.model.crawl import Body, State
from hiersum.model.reasons import Reason
from hiersum.options import Settings
from hiersum.packing import fingerprint
from hiersum.urls import is_web, matches

GONE = (404, 410)
PASSING_FAULTS = (408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524)
TURNS = 10
"""Every URL is asked for within this many quick runs. With fewer, each of them costs more."""


class Preparse(Struct, frozen=True, omit_defaults=True):
    """All that a crawl needs of a page's content. It is stored, for when the page is unchanged."""

    text_hash: str | None = None
    """None if there is no text."""
    pattern: str | None = None
    """A hash of the text without its numbers, its dates and its own address."""
    passages: dict[int, int] = {}
    """The checksums of the longest passages, with their lengths."""
    links: tuple[str, ...] = ()
    canonical: str | None = None
    redirect: str | None = None
    robots: frozenset[str] = frozenset()
    shell: bool = False
    """Whether it has scripts and next to no text."""
    feeds: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    """Where links lead that act, by their markup. Those are not among `links`."""
    named_actions: tuple[str, ...] = ()
    """The `links` whose words say that they act."""
    revision: int = 0
    """Of the code that found the links."""


class Resource(Struct, frozen=True):
    """What one crawl knows of one URL."""

    url: str
    depth: int = 0
    referrer: str | None = None
    streak: int = 0
    """How many pages in a row, on the way here, said nothing new."""
    scope: str | None = None
    """For a start URL, the folder that its crawl stays in."""
    state: State = "queued"
    status: int | None = None
    reason: Reason | None = None
    detail: str | None = None
    """The reason in more exact words, such as "HTTP 404"."""
    target: str | None = None
    """The URL that it redirects to, is a copy of, or names as canonical."""
    version: str | None = None
    etag: str | None = None
    """For a file, its size and times: what tells us, without reading it, that it is the same."""
    last_modified: str | None = None
    text_hash: str | None = None
    pattern: str | None = None
    shell: bool = False
    rendered: bool = False
    """Whether its content is what a browser rendered."""
    lastmod: str | None = None
    """When a sitemap or a feed said that it last changed, or "" if they list it with no date."""

    @property
    def why(self) -> str:
        """The reason, for people."""
        return self.detail or (self.reason.words if self.reason else "")

    @property
    def fresh(self) -> bool:
        return self.state in ("fetched", "unchanged")

    @property
    def is_indexed(self) -> bool:
        """Whether it is one of the pages that a tree is built of."""
        return self.fresh or self.state == "kept"

    @property
    def is_unasked(self) -> bool:
        return self.reason == Reason.NOT_ASKED

    @property
    def is_unchecked(self) -> bool:
        """Whether it was asked for, and the answer says nothing of what it holds today."""
        if self.state == "kept":
            return self.reason not in (Reason.NOT_ASKED, Reason.MAX_PAGES, Reason.MAX_DEPTH)
        is_down = self.reason == Reason.NO_ANSWER or self.status in PASSING_FAULTS
        return self.state == "failed" and is_down

    @property
    def is_unchecked_file(self) -> bool:
        """Whether a link leads to this, but its name alone has ruled it out."""
        is_file = self.reason in (Reason.NOT_A_PAGE, Reason.DOCUMENT)
        return is_file and self.status is None and is_web(self.url)

    def skipped(
        self, reason: Reason, target: str | None = None, detail: str | None = None
    ) -> "Resource":
        return replace(self, state="skipped", reason=reason, detail=detail, target=target)

    def failed(self, reason: Reason, detail: str | None = None) -> "Resource":
        return replace(self, state="failed", reason=reason, detail=detail, target=None)

    def read(self, version: str, preparse: Preparse, changed: bool) -> "Resource":
        """This page, once its content is known."""
        page = replace(
            self, version=version, text_hash=preparse.text_hash, pattern=preparse.pattern
        )
        if preparse.redirect:
            return page.skipped(Reason.REDIRECT, preparse.redirect)
        page = replace(page, shell=preparse.shell, reason=None, detail=None)
        if "noindex" in preparse.robots:
            return page.skipped(Reason.NOINDEX)
        if not preparse.text_hash:
            return page.skipped(Reason.NO_TEXT)
        return replace(page, state="fetched" if changed else "unchanged", target=preparse.canonical)


@dataclass(frozen=True)
class Visit:
    """What came of asking for a URL. It has a body only if that is new."""

    page: Resource
    preparse: Preparse = field(default_factory=Preparse)
    body: Body | None = None


@dataclass(frozen=True)
class Assignment:
    """What one Scrapy process is to do."""

    run: int
    previous: int | None
    """The last whole crawl."""
    settings: Settings
    credentials: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """The headers for each origin."""
    authority: bytes | None = field(default=None, repr=False)
    """The certificates to trust in place of the system's."""
    origins: tuple[str, ...] | None = None
    """Its share of the frontier, if not all. It visits new start URLs in any case."""
    turn: int = 0
    """In a quick run, how many of those there have been in a row, with this one."""

    @property
    def is_signed_in(self) -> bool:
        """By a header, or perhaps by a token in a start URL."""
        has_token = any(re.search(r"[?&]\w+=[A-Za-z\d]{16}", url) for url in self.settings.sources)
        return has_token or any(self.credentials.values())

    def covers(self, url: str) -> bool:
        return self.origins is None or url.startswith(self.origins)


def new_body(url: str, content: bytes, content_type: str, directives: str = "") -> Body:
    version = fingerprint(url.encode(), content_type.encode(), directives.encode(), content)
    return Body(version, url, content, content_type)


def is_excluded(url: str, settings: Settings) -> bool:
    if settings.include and not matches(url, settings.include):
        return True
    return bool(settings.exclude) and matches(url, settings.exclude)

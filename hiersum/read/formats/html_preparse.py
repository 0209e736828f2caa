"""One cheap pass over a page, for what a crawl must know: where it leads, and if it is new."""

import re
from collections.abc import Iterable, Mapping

from hiersum.decode import decode_with_encoding
from hiersum.model.crawl import Body
from hiersum.model.frontier import Preparse
from hiersum.model.reasons import NoPageError, Reason
from hiersum.packing import fingerprint
from hiersum.read.formats.actions import ATTRIBUTES, STATIC, markup_acts, words_act
from hiersum.read.formats.events import encoded, send, unmasked
from hiersum.read.formats.likeness import passages, pattern
from hiersum.urls import resolve

AGENT = "hiersum"
REVISION = 2
"""Raise it when links are found or spelt anew: unchanged pages are then preparsed again."""
SHELL_CHARACTERS = 100
"""A page with scripts and less text awaits them. Higher, and short real pages are rendered."""
MAX_STEPS = 2 * 10**9
"""The limit on a page's depth times its end tags, as libxml2 searches all open elements for each
stray one. So many steps take seconds. Lower, and a guest book of unclosed tags is refused."""
MAX_REDIRECT_SECONDS = 5
"""A page that waits longer before it moves on is meant to be read."""

# Highlighted code has a tag around every word, and each would cost two calls. Stored hashes depend
# on which tags are dropped, so this stays as it is, whatever the reader of HTML does.
STYLED_TEXT = re.compile('<(?:span|code|em) class="[^"<]*+">([^<]*+)</(?:span|code|em)>')
UNREAD = frozenset({"script", "style", "template", "noscript", "title"})
NOTED = UNREAD | {"a", "area", "frame", "iframe", "link", "base", "meta"}
QUALIFYING = ATTRIBUTES | {"rel"}
"""A link with none of these attributes is simply followed."""
REFRESH = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)
FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")


class Preparser:
    """An lxml parser target."""

    def __init__(self, max_depth: int = 0) -> None:
        self.room = max_depth
        self.pieces: list[str] = []
        self.data = self.pieces.append  # The most frequent event runs no Python.
        self.unread_from: list[int] = []
        self.hrefs: dict[str, None] = {}
        self.actions: dict[str, None] = {}
        self.named_actions: dict[str, None] = {}
        self.link: tuple[str, str, int] | None = None
        """The open link, if its words may matter: its href, its label and its first piece."""
        self.feeds: dict[str, None] = {}
        self.firsts: dict[str, str] = {}
        self.robots: set[str] = set()
        self.scripted = False
        self.fallback = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.room -= 1
        if self.room < 0:
            raise NoPageError(Reason.UNREADABLE, "unreadable: nested too deeply for its size")
        if tag not in NOTED:
            return
        if tag == "a" and "href" in attributes and QUALIFYING.isdisjoint(attributes):
            self.follow(tag, attributes["href"], attributes)
        elif tag in UNREAD:
            self.unread_from.append(len(self.pieces))
            self.scripted |= tag == "script"
        elif tag == "meta":
            self.note_meta(attributes)
        elif (href := attributes.get("src" if "frame" in tag else "href")) is not None:
            self.note_link(tag, href, attributes)

    def end(self, tag: str) -> None:
        self.room += 1
        if tag == "a" and self.link:
            (href, label, start), self.link = self.link, None
            if words_act("".join(self.pieces[start:]).strip() or label, href):
                self.named_actions[href] = None
        elif tag in UNREAD and self.unread_from:
            start = self.unread_from.pop()
            if tag == "title":
                self.firsts.setdefault("title", "".join(self.pieces[start:]))
            if tag != "noscript":
                del self.pieces[start:]
            elif not self.unread_from:  # It counts as text, but is mostly a plea for scripts.
                self.fallback += len(" ".join(self.pieces[start:]).strip())

    def close(self) -> None:
        """lxml requires this."""

    def note_link(self, tag: str, href: str, attributes: Mapping[str, str]) -> None:
        relations = attributes.get("rel", "").lower().split()
        if tag == "base":
            self.firsts.setdefault("base", href)
        elif tag == "link" and "canonical" in relations:
            self.firsts.setdefault("canonical", href)
        elif tag == "link" and attributes.get("type", "").strip().lower() in FEED_TYPES:
            self.feeds[href] = None
        elif markup_acts(attributes):
            self.actions[href] = None
        elif "nofollow" not in relations and (tag != "link" or {"next", "prev"} & {*relations}):
            self.follow(tag, href, attributes)

    def follow(self, tag: str, href: str, attributes: Mapping[str, str]) -> None:
        href = href if "#/" in href or "#!" in href else href.partition("#")[0]
        self.hrefs[href] = None
        if tag == "a" and href and not href.endswith(STATIC):
            label = attributes.get("aria-label") or attributes.get("title", "")
            self.link = href, label, len(self.pieces)

    def note_meta(self, attributes: Mapping[str, str]) -> None:
        content = attributes.get("content", "")
        if attributes.get("name", "").strip().lower() in ("robots", AGENT):
            self.robots |= directives([content])
        elif attributes.get("http-equiv", "").lower() == "refresh" and (
            refresh := REFRESH.match(content)
        ):
            self.hrefs[refresh[2]] = None
            if int(refresh[1]) <= MAX_REDIRECT_SECONDS and not self.unread_from:
                self.firsts.setdefault("redirect", refresh[2])


def preparsed(body: Body) -> tuple[Preparser, str]:
    """What a page holds, and its encoding."""
    content, encoding = decode_with_encoding(body.content, body.content_type)
    if body.content_type.lower().startswith("text/plain"):
        (found := Preparser()).data(content)
        return found, encoding
    markup = encoded("".join(STYLED_TEXT.split(unmasked(content))))
    return send(markup, Preparser(MAX_STEPS // (markup.count(b"</") or 1))), encoding


def preparse(body: Body, with_links: bool = True) -> Preparse:
    found, encoding = preparsed(body)
    base = body.url
    if "base" in found.firsts:
        base = resolve(base, found.firsts["base"], encoding) or base

    def other_page(role: str) -> str | None:
        url = resolve(base, found.firsts[role], encoding) if role in found.firsts else None
        return url if url != body.url else None

    def urls(hrefs: Iterable[str]) -> tuple[str, ...]:
        resolved = (resolve(base, href, encoding) for href in hrefs) if with_links else ()
        return tuple(dict.fromkeys(filter(None, resolved)))

    shown = b" ".join(" ".join(found.pieces).encode(errors="replace").split())
    title = " ".join(found.firsts.get("title", "").split()).encode(errors="replace")
    shell = found.scripted and len(shown) - found.fallback < SHELL_CHARACTERS
    return Preparse(
        text_hash=fingerprint(title, shown) if shown or (title and not shell) else None,
        pattern=pattern(title + b" " + shown, body.url),
        passages=passages(found.pieces),
        links=urls(found.hrefs),
        canonical=other_page("canonical"),
        redirect=other_page("redirect"),
        robots=frozenset(found.robots),
        shell=shell,
        feeds=urls(found.feeds),
        actions=urls(found.actions),
        named_actions=urls(found.named_actions),
        revision=REVISION,
    )


def directives(values: Iterable[str]) -> frozenset[str]:
    """Which of noindex and nofollow these robots tags or X-Robots-Tag headers ask of us."""
    asked: set[str] = set()
    for value in values:
        ours = True
        for part in value.lower().split(","):
            agent, colon, rest = (word.strip() for word in part.partition(":"))
            if colon and " " not in agent and not agent.startswith(("max-", "unavailable_")):
                ours, part = agent in (AGENT, "*"), rest
            if ours and ":" not in part:
                asked.update(part.replace(";", " ").split())
    both = frozenset({"noindex", "nofollow"})
    return both if "none" in asked else both & asked

"""A notice in place of pages' text: a sign-in form, a paywall, a firewall's challenge."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from hiersum.ingest.comparison import Change
from hiersum.language.cues import cue_pattern
from hiersum.model.frontier import GONE, Resource
from hiersum.plain import plain
from hiersum.read.formats import reader_for
from hiersum.read.formats.html_preparse import preparsed
from hiersum.store.content import read_bodies
from hiersum.store.frontier import Frontier
from hiersum.urls import origin

MIN_LOSS = 0.2
"""The share of its own text that a page must lose. Higher, and a generous paywall goes unseen."""
MAX_OWN_WORDS = 3
"""A page that gains more words of its own was edited. A notice has a few: parts of an id, say."""
MAX_NOTICE_WORDS = 150
"""A longer text may say "sign in" or "not found" of anything. Lower, and wordy forms are missed."""
LONE_LOSS, MAX_LONE_WORDS = 0.75, 40
"""A page alone must lose so much of its own text, to so short a call to sign in. With less loss or
more words, a manual's edit that mentions signing in is never told."""
SAMPLE = 5
"""So many other pages show what is template."""
PASSWORD = re.compile(rb"""<input[^<>]*type=["']?password""", re.IGNORECASE)


class Interstitial(NamedTuple):
    changes: list[Change]
    text: str
    """What it says, or "" if the pages are blank."""
    url: str
    """Where the pages redirect to it, if they do."""
    bars: bool
    """Whether it says that the pages are there, but cannot be had."""
    withdraws: bool
    """Whether it says that they are gone."""


@dataclass
class _Text:
    lines: list[str]
    title: str
    has_password: bool


@dataclass
class _Difference:
    change: Change
    before: dict[int, tuple[int, int]]
    """For the hash of each old line, how many words it has, and how many of those are gone."""
    gained: dict[str, tuple[str, set[str]]]
    """Each new line, and its new words, by what is left of it without ids and the page's name."""
    has_password: bool


def interstitials(changes: Sequence[Change], frontier: Frontier) -> Iterator[Interstitial]:
    """Each notice, with the pages that it has displaced or cut short."""
    yield from _redirects([change for change in changes if not change.is_read])
    shrunk, intact = _by_loss([change for change in changes if change.is_read], frontier)
    if not shrunk:
        return
    # What is new on intact pages too is a banner.
    samples = [{*_text_of(change.end, frontier).lines} for change in intact[:SAMPLE]]
    template = set.intersection(*samples) if len(samples) > 2 else set()
    differences = [_difference(change, frontier, template) for change in shrunk]
    had = Counter(line for each in differences for line in each.before)
    has = Counter(line for each in differences for line in each.gained)
    groups: dict[str, list[_Difference]] = defaultdict(list)
    for each in differences:
        own = [counts for line, counts in each.before.items() if had[line] == 1]
        words, lost = sum(words for words, _ in own), sum(lost for _, lost in own)
        new = sum(len(new) for line, (_, new) in each.gained.items() if has[line] == 1)
        notice = max((line for line in each.gained if has[line] > 1), key=len, default="")
        least = max(MIN_LOSS * words, 2 * MAX_OWN_WORDS) if notice else words - MAX_OWN_WORDS
        if new <= MAX_OWN_WORDS and lost >= max(1, min(least, words)) and _rest(own) < lost:
            groups[notice].append(each)
    found = [_judged(notice, group) for notice, group in groups.items() if len(group) > 1]
    yield from found
    grouped = {change.old.url for notice in found for change in notice.changes}
    for each in differences:
        if each.change.old.url not in grouped and _asks_to_sign_in(each, frontier):
            yield _judged(max(each.gained, key=len, default=""), [each])


def _rest(lines: Sequence[tuple[int, int]]) -> int:
    """The words that are left after the greatest loss. A notice cuts a page; an edit goes on."""
    cut = max(range(len(lines)), key=lambda number: lines[number][1])
    return sum(words - lost for words, lost in lines[cut + 1 :])


def _asks_to_sign_in(page: _Difference, frontier: Frontier) -> bool:
    """The only notice that one page alone is held to show. Any other may be its news."""
    old, end = page.change
    text = " ".join([*page.gained, _cues_in(end.url, [page.change])])
    most = MAX_NOTICE_WORDS if page.has_password else MAX_LONE_WORDS
    asks = page.has_password or _says("sign_in", text)
    if not asks or len(text.split()) > most or _says("withdrawn", text):
        return False
    others = (p for p in frontier.pages.values() if p.fresh and p.url not in (old.url, end.url))
    nearby = islice((p for p in others if origin(p.url) == origin(old.url)), SAMPLE)
    template = {line for other in nearby for line in _text_of(other, frontier).lines}
    own = [line for line in _text_of(old, frontier).lines if line not in template]
    counts = [page.before[hash(line)] for line in own]
    words, lost = sum(words for words, _ in counts), sum(lost for _, lost in counts)
    is_subject = _says("sign_in", " ".join([_spaced(old.url), *own])) and not page.has_password
    return lost >= LONE_LOSS * words and not is_subject


def _redirects(changes: Sequence[Change]) -> Iterator[Interstitial]:
    """Those that end where we do not go, as on a host for single sign-on. Only a URL can tell."""
    groups: dict[str, list[Change]] = defaultdict(list)
    for old, end in changes:
        if end.state != "kept" and end.status not in GONE:
            groups[(end.target or end.url).partition("?")[0]].append(Change(old, end))
    for url, group in groups.items():
        cues = _cues_in(url, group)
        if (len(group) > 1 or _says("sign_in", cues)) and all(end.target for _, end in group):
            yield Interstitial(group, "", url, _bars(cues), False)


def _judged(notice: str, group: list[_Difference]) -> Interstitial:
    first, changes = group[0], [each.change for each in group]
    old, end = first.change
    url = "" if end.url == old.url else end.url.partition("?")[0]
    text = " ".join(line for line, _ in first.gained.values())
    text = f"{text if len(text.split()) <= MAX_NOTICE_WORDS else ''} {_cues_in(url, changes)}"
    return Interstitial(
        changes,
        plain(first.gained[notice][0]) if notice else "",
        url,
        bars=first.has_password or _bars(text),
        withdraws=_says("withdrawn", text),
    )


def _by_loss(changes: Sequence[Change], frontier: Frontier) -> tuple[list[Change], list[Change]]:
    """The pages that may have lost much, and the others. It takes no parsing, as most are those."""
    olds = [change.old for change in changes]
    spread = Counter(p for preparse in frontier.preparses_of(olds) for p in preparse.passages)
    versions = frontier.preparses_of(olds), frontier.preparses_of(c.end for c in changes)
    shrunk: list[Change] = []
    intact: list[Change] = []
    for change, before, now in zip(changes, *versions, strict=True):
        own = {passage: size for passage, size in before.passages.items() if spread[passage] == 1}
        lost = sum(size for passage, size in own.items() if passage not in now.passages)
        (shrunk if lost >= MIN_LOSS * sum(own.values()) else intact).append(change)
    return shrunk, intact


def _difference(change: Change, frontier: Frontier, template: set[str]) -> _Difference:
    before, now = _text_of(change.old, frontier), _text_of(change.end, frontier)
    left = {word for line in now.lines for word in _words(line)}
    known = {word for line in (*before.lines, before.title, now.title) for word in _words(line)}
    names = filter(None, re.split(r" [|·–—-] ", before.title))
    name, shown = re.compile("|".join(map(re.escape, names))), template.union(before.lines)
    new = ((_words(name.sub("", line)), line) for line in now.lines if line not in shown)
    lines = {hash(line): {*_words(line)} for line in before.lines}
    sizes = {line: (len(words), len(words - left)) for line, words in lines.items()}
    return _Difference(
        change,
        sizes or {hash(change.old.url): (1, bool(now.lines))},  # A document is all lost to a page.
        {" ".join(words): (line, {*words} - known) for words, line in new if words},
        now.has_password and not before.has_password,
    )


def _text_of(page: Resource, frontier: Frontier) -> _Text:
    [body] = read_bodies(frontier.store, [page.version or ""])
    if reader_for(body.content_type).is_document:
        return _Text([], "", False)
    found, _ = preparsed(body)
    lines = list(filter(None, (" ".join(piece.split()) for piece in found.pieces)))
    return _Text(lines, plain(found.firsts.get("title", "")), bool(PASSWORD.search(body.content)))


def _words(text: str) -> list[str]:
    """Without the numbers, ids and addresses in which copies of one notice differ."""
    text = re.sub("[!-~]+", lambda run: " " if re.search(r"[/\d]", run[0]) else run[0], text)
    return re.findall(r"[\u3040-\u9fff]{1,2}|[^\W\d_]+", text.lower())


def _cues_in(url: str, changes: Sequence[Change]) -> str:
    """What a redirect's target says. Its host, folder or way back may repeat the pages' own."""

    def said(url: str) -> set[str]:
        patterns = (cue_pattern(f"crawl.{cue}") for cue in ("sign_in", "barred", "withdrawn"))
        return {cue for pattern in patterns for cue in pattern.findall(_spaced(url).lower())}

    return ", ".join(said(url) - set.intersection(*(said(old.url) for old, _ in changes)))


def _spaced(url: str) -> str:
    return re.sub(r"[\W_]+", " ", url)


def _bars(text: str) -> bool:
    return _says("sign_in", text) or _says("barred", text)


def _says(cue: str, text: str) -> bool:
    return bool(cue_pattern(f"crawl.{cue}").search(text))

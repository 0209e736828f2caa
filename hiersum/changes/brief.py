"""One screen of news from several sites, and which of them could not be read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise, takewhile
from statistics import median
from typing import Any, NamedTuple

from hiersum.changes.news import News
from hiersum.changes.weights import NOTABLE
from hiersum.model.wording import counted
from hiersum.options import Model
from hiersum.plain import plain

MAX_ITEMS, MIN_ITEMS = 10, 3
"""A brief has so many pieces of news at most. Mere rewording only fills it up to the least."""
FATIGUE = 0.9
"""Each further piece of one kind from one site weighs this much of the last. At 1, one shop's
sale crowds out all other sites; lower, and rewording passes its prices."""
OVERDUE, MIN_PAUSE = 2, timedelta(hours=36)
"""A site's runs have stopped after so many of its usual pauses, and after this time at least."""


class Attempt(NamedTuple):
    """A crawl that has ended."""

    time: str
    failure: str | None = None
    unchecked: int = 0


class Unread(NamedTuple):
    """Why a site's silence cannot be trusted."""

    since: str | None
    reason: str
    until: str | None = None
    """When it was read in full again, if it has been."""


@dataclass(frozen=True)
class Site:
    name: str
    news: Sequence[News] = ()
    unread: Unread | None = None
    paths: Mapping[str, str] = field(default_factory=dict)
    """Of its topics."""
    command: str = ""
    """The one that shows all its changes in the span."""
    model: Model | None = None


class Item(NamedTuple):
    site: Site
    news: News


@dataclass(frozen=True)
class Brief:
    since: str
    sites: Sequence[Site]
    items: Sequence[Item]
    opening: str = ""
    """Written by the user's language model."""
    filters: str = ""

    @property
    def unread(self) -> list[tuple[str, Unread]]:
        return [(site.name, site.unread) for site in self.sites if site.unread]

    @property
    def omitted(self) -> int:
        return sum(len(site.news) for site in self.sites) - len(self.items)

    @property
    def quiet(self) -> list[str]:
        """The sites that were read in full, and had nothing."""
        read = (site for site in self.sites if not site.unread or site.unread.until)
        return [site.name for site in read if not site.news]

    @property
    def title(self) -> str:
        sites = self.sites[0].name if len(self.sites) == 1 else counted(len(self.sites), "site")
        return plain(f"News of {sites} since {self.since[:10]} {self.filters}")

    def to_dict(self) -> dict[str, Any]:
        items = [
            {
                "site": item.site.name,
                "kind": item.news.kind,
                "text": item.news.text,
                "topic_path": item.site.paths.get(item.news.topic or ""),
                "urls": list(item.news.urls),
            }
            for item in self.items
        ]
        unread = [
            {
                "site": site,
                "since": since,
                "reason": reason + f" It was read again at {until}." * bool(until),
            }
            for site, (since, reason, until) in self.unread
        ]
        found = {"since": self.since, "unread": unread, "omitted": self.omitted, "items": items}
        return {"format": 1, **found}


def brief_of(sites: Sequence[Site], since: str) -> Brief:
    def weighed(site: Site) -> Iterator[tuple[float, Item]]:
        told = Counter[str]()
        for news in site.news:
            yield news.score * FATIGUE ** told[news.kind], Item(site, news)
            told[news.kind] += 1

    found = [pair for site in sites for pair in weighed(site) if pair[0]]
    found.sort(key=lambda pair: (pair[1].news.score < NOTABLE, -pair[0]))
    best = enumerate(item for _, item in found[:MAX_ITEMS])
    return Brief(since, sites, [i for n, i in best if n < MIN_ITEMS or i.news.score >= NOTABLE])


def unread(attempts: Sequence[Attempt], since: str, now: str) -> Unread | None:
    """The attempts come oldest first."""
    if not attempts:
        return Unread(None, "No crawl of it has ended yet.")
    times = [datetime.fromisoformat(attempt.time) for attempt in attempts]
    pauses = [later - earlier for earlier, later in pairwise(times)]
    usual = timedelta(seconds=median(p.total_seconds() for p in pauses)) if pauses else timedelta()
    longest = max(OVERDUE * usual, MIN_PAUSE)
    if doubt := _trouble(attempts):
        return doubt
    if attempts[-1].time < since or datetime.fromisoformat(now) - times[-1] > longest:
        return Unread(attempts[-1].time, "It has not been run since then.")
    for n in reversed(range(1, len(attempts))):
        before, again = attempts[n - 1].time, attempts[n].time
        if before >= since and (doubt := _trouble(attempts[:n])):
            return doubt._replace(until=again)
        if before >= since and pauses[n - 1] > longest:
            return Unread(before, "It was not run in between.", again)
    return None


def _trouble(attempts: Sequence[Attempt]) -> Unread | None:
    """What the last attempt met, if anything, and since when."""
    last = attempts[-1]
    if not (last.failure or last.unchecked):
        return None
    alike = takewhile(lambda a: a.failure or (a.unchecked and not last.failure), attempts[::-1])
    reason = last.failure or f"{counted(last.unchecked, 'page')} could not be checked."
    return Unread(list(alike)[-1].time, reason)

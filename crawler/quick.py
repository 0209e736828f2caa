"""Which of the known URLs a quick run asks for. Nothing here does I/O.

A quick run walks the whole site as any other does, but answers for most pages from the store.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from math import inf
from zlib import crc32

from msgspec.structs import replace

from hiersum.model.frontier import GONE, TURNS, Preparse, Resource
from hiersum.model.reasons import Reason
from hiersum.urls import page_number

MIN_TURN = 8
"""At least this many URLs are asked for beside the lists: fewer would not show an outage."""
MIN_LISTS, MAX_LISTS, LIST_SHARE = 10, 200, 0.05
"""How many of the pages that list others are asked each time. Too few, and a small section's new
pages wait for its turn; too many, and old archives take most of the requests."""
MAX_SEQUELS = 3
"""How many more lists are asked after one with new pages. More, and a cloud of tags costs much."""
MAX_REDATED = 50
"""Dates mean nothing if over this many pages, and most of the site, have new ones: many builders
stamp every page with the time of the build. With a lower limit, a small site's edits would wait."""

LASTING = (
    *(None, Reason.NOT_ASKED, Reason.REDIRECT, Reason.COPY, Reason.CANONICAL, Reason.NOINDEX),
    *(Reason.NO_TEXT, Reason.NOT_A_PAGE, Reason.DOCUMENT, Reason.OFF_SITE, Reason.SOFT_404),
)
"""Answers that can stand until their turn. A failure is tried again."""
COPIES = (Reason.COPY, Reason.CANONICAL)


@dataclass
class Plan:
    """With no arguments, that of a full run."""

    known: set[str] = field(default_factory=set)
    not_due: set[str] = field(default_factory=set)
    """The URLs whose last answers stand."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    """For each page, the lists that were first found on it, its likeliest sequel first."""

    def heed(self, url: str, links: Iterable[str]) -> None:
        """A list that shows new pages may go on in the lists that it leads to, as its page 2."""
        if url in self.lists and not self.known.issuperset(links):
            self.not_due.difference_update(self.lists.pop(url)[:MAX_SEQUELS])


def quick_plan(known: Iterable[Resource], date_of: Callable[[str], str | None], turn: int) -> Plan:
    """From the last crawl's pages, and the dates that sitemaps and feeds give them now."""
    plan, redated = Plan(), []
    places: dict[str, tuple[int, str | None]] = {}
    originals: dict[str, str] = {}
    found_on: Counter[str | None] = Counter()
    for page in known:
        plan.known.add(page.url)
        if page.is_indexed:
            places[page.url] = page.depth, page.referrer
            found_on[page.referrer] += 1
        elif page.reason in COPIES and page.target:
            originals[page.url] = page.target
        if _can_rest(page):
            plan.not_due.add(page.url)
            if page.lastmod != date_of(page.url):
                redated.append(page.url)

    def rank(url: str) -> tuple[int, int, int, str]:
        """A section's front, such as /blog/, comes before its many /tag/name/ pages."""
        return places[url][0], url.rstrip("/").count("/") + url.count("?"), -found_on[url], url

    lists = sorted(filter(found_on.get, places), key=rank)
    # Page 2 may have been slow to answer, so that its posts were all found on tags' pages.
    sequels = dict.fromkeys([*lists, *filter(page_number, places)])
    for url in sorted(sequels, key=lambda url: page_number(url) or inf):
        plan.lists.setdefault(places[url][1] or "", []).append(url)
    most = min(max(MIN_LISTS, int(LIST_SHARE * len(places))), MAX_LISTS)
    due = [
        *lists[:most],
        *_in_turn(sorted(plan.not_due.difference(lists[:most])), turn),
        *(redated if len(redated) <= max(MAX_REDATED, len(plan.not_due) / 2) else ()),
    ]
    # A copy that was newer than its original would pass for a new page.
    plan.not_due.difference_update(due, filter(None, map(originals.get, due)))
    return plan


def _can_rest(page: Resource) -> bool:
    is_answered = page.reason in LASTING or page.status in GONE
    return is_answered and not (page.scope or page.is_unchecked_file)


def _in_turn(urls: Sequence[str], turn: int) -> list[str]:
    """A URL's turn comes from its hash, so that it stays the same while others come and go."""

    def wait(url: str) -> int:
        return (crc32(url.encode()) - turn) % TURNS

    due = [url for url in urls if not wait(url)]
    return due if len(due) >= MIN_TURN else nsmallest(MIN_TURN, urls, key=wait)


def recalled(page: Resource, known: Resource, preparse: Preparse) -> Resource:
    """A page's last answer, at its place in this crawl. A copy stays one, as it may be stale."""
    page = replace(known, depth=page.depth, referrer=page.referrer, streak=page.streak)
    if not known.version or known.reason in (*COPIES, Reason.SOFT_404):
        return page
    page = page.read(known.version, preparse, changed=False)
    page = replace(page, shell=known.shell, pattern=known.pattern)
    return replace(page, state="kept", reason=Reason.NOT_ASKED) if page.fresh else page

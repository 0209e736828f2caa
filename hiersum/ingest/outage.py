"""Whether a crawl met so much of an outage that the last one must stand."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hiersum.ingest.comparison import Comparison, Site
from hiersum.model.frontier import GONE, Resource
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, stem

MIN_PAGES = 5
"""The loss of fewer pages is believed. Lower, and a small site cannot be tidied."""
COLLAPSE = 20
"""A site that shrinks by this factor is taken to be broken. Lower, and real pruning is refused."""
IF_REAL = "to accept what the site answers, follow this with 'hiersum run --fresh'"
REFUSALS = (Reason.OFF_SITE, Reason.SOFT_404, Reason.REDIRECT_LOOP, Reason.NOT_A_PAGE)


class Outage(NamedTuple):
    pages: int
    message: str


def outages(
    frontier: Frontier, comparison: Comparison, same_extent: bool, is_quick: bool
) -> Iterator[Outage]:
    """`same_extent` says that the sources, globs and limits are those of the last crawl."""
    now = Counter(comparison.site_of(url) for url, p in frontier.pages.items() if p.is_indexed)
    # A site that moves to another origin takes its pages along.
    moved = sum(n for name, n in now.items() if not comparison.sites.get(name, Site()).pages)
    for name, site in sorted(comparison.sites.items()):
        causes = _refusals(site) | site.displaced if is_web(name) else {}
        if site.was_crawled and same_extent and site.unreached:
            causes |= _left_behind(site, frontier)
        # A quick run asks for many more lists than their share, and those are often public.
        if len(causes) >= max(MIN_PAGES, (site.asked - site.lists) // 2 + 1):
            yield Outage(
                len(causes),
                f"{len(causes):,} of {site.asked:,} pages of {name} could not be checked "
                f"({_commonest(causes.values())}), as behind an expired login or a firewall, so "
                f"the last crawl stands. Renew the login with --header, or try later; {IF_REAL}.",
            )
        has_collapsed = now[name] + moved <= max(1, site.pages // COLLAPSE)
        if has_collapsed and site.pages >= MIN_PAGES and same_extent:
            yield Outage(
                site.pages - now[name],
                f"Only {now[name]:,} of the {site.pages:,} pages of {name} are left, so the last "
                f"crawl stands; {IF_REAL}.",
            )
    causes = _new_failures(frontier, is_quick)
    checked = sum(page.fresh or page.status in GONE for page in frontier.pages.values())
    if len(causes) > max(0, checked - sum(site.lists for site in comparison.sites.values())):
        yield Outage(
            len(causes),
            f"{len(causes):,} of {len(causes) + checked:,} pages could not be checked "
            f"({_commonest(causes.values())}), so this crawl does not count. Try later; {IF_REAL}.",
        )


def _refusals(site: Site) -> dict[str, str]:
    def is_refused(old: Resource, end: Resource) -> bool:
        if end.reason != Reason.HTTP_ERROR:
            return end.reason in REFUSALS
        is_gone = end.status in GONE and end.url == old.url
        return (end.status or 0) < 500 and end.status != old.status and not is_gone

    return {old.url: end.why for old, end in site.changes if is_refused(old, end)}


def _left_behind(site: Site, frontier: Frontier) -> dict[str, str]:
    """Pages that are out of scope now, though none of their text or their name is in it."""

    def marks(page: Resource) -> tuple[str | None, str]:
        return page.text_hash, stem(page.url).rpartition("/")[2]

    there = {mark for page in frontier.pages.values() if page.fresh for mark in marks(page)}
    lost = (old.url for old in site.unreached if there.isdisjoint(marks(old)))
    return dict.fromkeys(lost, "outside where the start URL now leads")


def _new_failures(frontier: Frontier, is_quick: bool) -> dict[str, str]:
    """Not those that may fail for good: a dead link, a locked page, or all that a quick run tries
    again, which are far more than their share."""
    missed = [p for p in frontier.pages.values() if p.is_unchecked and (p.is_indexed or p.depth)]
    if len(missed) < MIN_PAGES and not any(page.is_indexed for page in missed):
        return {}
    before = {old.url for old in frontier.known.load(p.url for p in missed) if old.is_unchecked}
    lasting = (p for p in missed if is_quick or not p.is_indexed or p.status in (401, 403))
    known = before.intersection(page.url for page in lasting)
    return {page.url: page.why for page in missed if page.url not in known}


def _commonest(causes: Collection[str]) -> str:
    return Counter(causes).most_common(1)[0][0]

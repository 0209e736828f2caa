"""Falling back on the last good copy of pages that were answered, but not with themselves."""

from collections.abc import Sequence
from textwrap import shorten

from hiersum.ingest.comparison import Change, Comparison, Site
from hiersum.ingest.interstitials import Interstitial, interstitials
from hiersum.ingest.truncation import is_closed, is_cut_off
from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.content import read_bodies
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web

MIN_UNEXPLAINED = 3
"""So many pages wait a run if a notice that names no cause displaces them. Fewer were edited."""


def fall_back(frontier: Frontier, comparison: Comparison) -> int:
    """Return how many pages that was done for."""
    failed: dict[str, Resource] = {}
    for name, site in comparison.sites.items():
        failed |= _damaged([change for change in site.changes if change.is_read], frontier)
        others = [change for change in site.changes if change.old.url not in failed]
        for notice in interstitials(others, frontier) if is_web(name) else ():
            failed |= _displaced(notice, site, frontier)
    frontier.keep_last_good(failed.values())
    return len(failed)


def _damaged(changes: Sequence[Change], frontier: Frontier) -> dict[str, Resource]:
    store, failed = frontier.store, {}
    bodies = read_bodies(store, [change.end.version or "" for change in changes])
    for (old, end), body in zip(changes, bodies, strict=True):
        if end.reason == Reason.NO_TEXT and is_web(end.url):
            failed[old.url] = frontier.pages[old.url].failed(Reason.BLANKED, "came with no text")
        elif end.url == old.url and body.content and not is_closed(body.content):
            [last] = read_bodies(store, [old.version or ""])
            if is_cut_off(body, last):
                failed[old.url] = end.failed(Reason.DAMAGED, "arrived cut off")
    return failed


def _displaced(notice: Interstitial, site: Site, frontier: Frontier) -> dict[str, Resource]:
    pages, cause = frontier.pages, _cause_of(notice)
    site.displaced |= {change.old.url: cause for change in notice.changes}
    doubted = _doubted(notice, frontier)
    # Nor is the notice a page where it stands under a new URL.
    shown = {change.end.pattern for change in doubted}
    for page in [page for page in pages.values() if page.fresh and page.pattern in shown]:
        if not frontier.was_indexed(page.url):
            frontier.update(page.skipped(Reason.BLANKED, detail=cause))
    return {old.url: pages[old.url].failed(Reason.BLANKED, cause) for old, _ in doubted}


def _doubted(notice: Interstitial, frontier: Frontier) -> list[Change]:
    """A sign-in is never believed, a withdrawal at once, and any other notice the second time."""
    if notice.bars > notice.withdraws:
        return notice.changes
    old, end = notice.changes[0]
    is_merged = end.url != old.url and frontier.was_indexed(end.url)
    is_gone = is_merged or end.reason == Reason.SOFT_404 or notice.withdraws > notice.bars
    if is_gone or len(notice.changes) < MIN_UNEXPLAINED:
        return []
    return [change for change in notice.changes if change.old.reason != Reason.BLANKED]


def _cause_of(notice: Interstitial) -> str:
    if notice.url:
        return f"led to {notice.url}"
    return f'showed "{shorten(notice.text, 80)}"' if notice.text else Reason.BLANKED.words

"""Telling a site's outage from a change, so that the last good pages stand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from hiersum.ingest.comparison import Comparison, site_finder
from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web

MIN_PAGES = 5
"""What happens to fewer pages at once is believed. Lower, and an editor's tidying is doubted."""
MIN_CHARACTERS = 100
"""A page with less text of its own is blank. A notice has a few dozen, such as a request's id."""
COLLAPSE = 20
"""A site that shrinks by this factor is taken to be broken. Lower, and real pruning is refused."""
IF_REAL = "if the change is real, follow this with 'hiersum run --fresh'."


def collapse(
    frontier: Frontier, sites: Mapping[str, Comparison], sources: Sequence[str]
) -> str | None:
    """Why this crawl must not stand, if a site has shrunk to one page or to a twentieth."""
    site_of = site_finder(sources)
    now = Counter(site_of(page.url) for page in frontier.pages.values() if page.is_indexed)
    # A site that moves to another origin takes its pages along.
    moved = sum(
        count for name, count in now.items() if name not in sites or not sites[name].is_indexed
    )
    for name, site in sites.items():
        if site.is_indexed >= MIN_PAGES and now[name] + moved <= max(
            1, site.is_indexed // COLLAPSE
        ):
            return (
                f"Only {now[name]:,} of the {site.is_indexed:,} pages of {name} are left, so the "
                f"last crawl stands; {IF_REAL}"
            )
    return None


def blanked(frontier: Frontier, sites: Iterable[Comparison]) -> list[Resource]:
    """Pages that lost all their own text at once. The second time, they are believed."""
    pairs = ((old, frontier.pages.get(old.url)) for site in sites for old in site.changed)
    suspects = [(old, new) for old, new in pairs if new and _is_suspect(old, new)]
    if len(suspects) < MIN_PAGES:
        return []
    before, now = (_own_lengths(pages, frontier) for pages in zip(*suspects, strict=True))
    lengths = zip(suspects, before, now, strict=True)
    lost = [new for (_, new), had, has in lengths if has < MIN_CHARACTERS <= had]
    return [page.failed(Reason.BLANKED) for page in lost] if len(lost) >= MIN_PAGES else []


def _is_suspect(old: Resource, new: Resource) -> bool:
    is_read = new.version and new.reason in (None, Reason.NO_TEXT, Reason.NOINDEX)
    return bool(is_read) and is_web(new.url) and old.reason != Reason.BLANKED


def _own_lengths(pages: Sequence[Resource], frontier: Frontier) -> list[int]:
    """The length of each page's longest passages, without what many share but for a number."""
    patterns = Counter(page.pattern for page in pages)
    shared = Counter(
        passage for preparse in frontier.preparses_of(pages) for passage in preparse.passages
    )
    return [
        sum(length for passage, length in preparse.passages.items() if shared[passage] < MIN_PAGES)
        if patterns[preparse.pattern] < MIN_PAGES
        else 0
        for preparse in frontier.preparses_of(pages)
    ]

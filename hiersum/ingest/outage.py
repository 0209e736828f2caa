"""Telling a site's outage from a change, so that the last good pages stand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, origin

MIN_PAGES = 5
MIN_CHARACTERS = 100
COLLAPSE = 20


def collapse(frontier: Frontier, sources: Sequence[str]) -> str | None:
    """Why this crawl must not stand, if a site has shrunk to one page or to a twentieth."""
    before, now = (held(pages.values(), sources) for pages in (frontier.known, frontier.pages))
    # A site that moves to another origin takes its pages along.
    moved = sum(now[site] for site in now.keys() - before.keys())
    for site, count in sorted(before.items()):
        if count >= MIN_PAGES and now[site] + moved <= max(1, count // COLLAPSE):
            return (
                f"Only {now[site]:,} of the {count:,} pages of {site} are left, so the last crawl "
                "stands; if it has really shrunk, edit 'sources' or use a new workspace."
            )
    return None


def held(pages: Iterable[Resource], sources: Sequence[str]) -> Counter[str]:
    """How many pages each origin, and each folder, holds."""
    folders = [Path(source).as_uri() + "/" for source in sources if not is_web(source)]
    return Counter(
        origin(page.url)
        if is_web(page.url)
        else next(filter(page.url.startswith, folders), page.url)
        for page in pages
        if page.held
    )


def blanked(frontier: Frontier) -> Iterator[Resource]:
    """Pages that lost all their own text at once. The second time, they are believed."""
    changed = [page for page in frontier.pages.values() if is_suspect(page, frontier)]
    if len(changed) < MIN_PAGES:
        return
    before = own_text({page.url: frontier.known[page.url] for page in changed}, frontier)
    now = own_text({page.url: page for page in changed}, frontier)
    lost = [page for page in changed if now[page.url] < MIN_CHARACTERS <= before[page.url]]
    if len(lost) >= MIN_PAGES:
        yield from (page.failed(Reason.BLANKED) for page in lost)


def is_suspect(page: Resource, frontier: Frontier) -> bool:
    if not (is_web(page.url) and page.version and frontier.was_held(page.url)):
        return False
    known = frontier.known[page.url]
    is_read = page.reason in (None, Reason.NO_TEXT, Reason.NOINDEX)
    return is_read and page.version != known.version and known.reason != Reason.BLANKED


def own_text(pages: Mapping[str, Resource], frontier: Frontier) -> dict[str, int]:
    """The length of each page's longest passages, without those that many of them share."""
    passages = {url: frontier.skim(page.version or "").passages for url, page in pages.items()}
    shared = Counter(passage for found in passages.values() for passage in found)
    return {
        url: sum(length for passage, length in found.items() if shared[passage] < MIN_PAGES)
        for url, found in passages.items()
    }

"""The counts of a crawl, and why it failed if it did."""

from collections import Counter
from collections.abc import Collection, Iterable

from hiersum.model.crawl import CrawlStats
from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason

LIMITS = {Reason.MAX_PAGES: "--max-pages", Reason.MAX_DEPTH: "--max-depth"}
NEEDS_SCRIPTS = (
    "Most pages are empty shells that need JavaScript; to read them, install the extra with "
    "pip install 'hiersum[browser]', install Chromium, and leave out --render never."
)
REMEDIES: dict[Reason | int | None, str] = {
    Reason.ROBOTS: "ask the site's owner, or give hiersum a saved copy",
    Reason.NOINDEX: "ask the site's owner, or give hiersum a saved copy",
    Reason.EXCLUDED: "check --include and --exclude",
    Reason.NOT_A_PAGE: "hiersum reads HTML, plain text and WARC files",
    401: "log in with --header",
    403: "if the site needs a login, send it with --header",
    Reason.UNTRUSTED: "for a private authority, give --ca-file",
    Reason.NOT_RENDERED: "try --render never, to read the pages as they are served",
    Reason.NO_TLS: "if the site has no HTTPS, start its URL with http://",
}


def stats_of(pages: Collection[Resource]) -> CrawlStats:
    states = Counter(page.state for page in pages)
    missed = [page for page in pages if page.reason]
    skipped = by_reason(page for page in missed if was_skipped(page))
    read = [page for page in pages if page.version and page.reason != Reason.REDIRECT]
    notes = []
    if 2 * sum(page.shell for page in read) > len(read):
        notes.append(NEEDS_SCRIPTS)
    if states["kept"]:
        notes.append(f"Pages that could not be had and keep their last copy: {states['kept']:,}.")
    return CrawlStats(
        fetched=states["fetched"],
        unchanged=states["unchanged"],
        skipped=skipped,
        failed=by_reason(page for page in missed if not was_skipped(page)),
        limit=next((flag for reason, flag in LIMITS.items() if reason.words in skipped), None),
        notes=tuple(notes),
    )


def was_skipped(page: Resource) -> bool:
    return page.state == "skipped" or page.reason in (*LIMITS, Reason.TOO_LARGE)


def by_reason(pages: Iterable[Resource]) -> dict[str, int]:
    return dict(Counter(sorted(page.why for page in pages)).most_common())


def failure_of(pages: Collection[Resource], stats: CrawlStats) -> str | None:
    """Why this crawl must not stand, if it read nothing: the cause, then the remedy."""
    if stats.fetched or stats.unchanged:
        return None
    if stats.notes and stats.notes[0].startswith(NEEDS_SCRIPTS):
        return stats.notes[0]
    return nothing_read(pages)


def nothing_read(pages: Collection[Resource]) -> str:
    if not pages:
        return "No pages were found; name a URL, or a folder with HTML or text files."
    first = min(pages, key=lambda page: (page.reason == Reason.REDIRECT, page.depth, page.url))
    remedy = REMEDIES.get(
        first.status if first.reason == Reason.HTTP_ERROR else first.reason,
        "check the source, or try again later",
    )
    return f"No page could be read ({first.url}: {first.why}); {remedy}."

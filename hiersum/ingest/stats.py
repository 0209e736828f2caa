"""The counts of a crawl, and why it failed if it did."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from hiersum.ingest.outage import IF_REAL
from hiersum.model.crawl import CrawlStats
from hiersum.model.frontier import TURNS, Resource
from hiersum.model.reasons import Reason
from hiersum.model.wording import counted
from hiersum.read.formats import READERS

LIMITS = {Reason.MAX_PAGES: "--max-pages", Reason.MAX_DEPTH: "--max-depth"}
SUFFIXES = ", ".join(reader.suffixes[0] for reader in READERS)
NO_CAUSE = (Reason.REDIRECT, Reason.NOT_ASKED)
NEEDS_SCRIPTS = (
    "Most pages are empty shells that need JavaScript; to read them, install the extra with "
    'pip install ".[browser]", install Chromium, and leave out --render never.'
)
REMEDIES: dict[Reason | int | None, str] = {
    Reason.ROBOTS: "ask the site's owner, or give hiersum a saved copy",
    Reason.NOINDEX: "if the site is yours, crawl it with --include-noindex",
    Reason.EXCLUDED: "check --include and --exclude",
    Reason.NOT_A_PAGE: f"hiersum reads web archives, and files such as {SUFFIXES}",
    Reason.DOCUMENT: "leave out --no-documents",
    401: "log in with --header",
    403: "if the site needs a login, send it with --header",
    Reason.BLANKED: f"renew any login with --header, or try later; {IF_REAL}",
    Reason.UNTRUSTED: "for a private authority, give --ca-file",
    Reason.NOT_RENDERED: "try --render never, to read the pages as they are served",
    Reason.NO_TLS: "if the site has no HTTPS, start its URL with http://",
}


def stats_of(pages: Collection[Resource], quick_runs: int, doubted: int) -> CrawlStats:
    states = Counter(page.state for page in pages)
    missed = [page for page in pages if page.reason]
    skipped = _by_reason(page for page in missed if _was_skipped(page))
    read = [page for page in pages if page.version and page.reason != Reason.REDIRECT]
    notes = []
    if 2 * sum(page.shell for page in read) > len(read):
        notes.append(NEEDS_SCRIPTS)
    if 2 * skipped.get(Reason.NOINDEX.words, 0) > len(read):
        notes.append(f"Most pages say noindex; {REMEDIES[Reason.NOINDEX]}.")
    unasked = skipped.get(Reason.NOT_ASKED.words, 0)
    if quick_runs:
        notes.append(
            f"Pages that this quick run did not ask for, and that stand as they were: {unasked:,}. "
            f"Every page is asked for within {TURNS} quick runs."
        )
    return CrawlStats(
        fetched=states["fetched"],
        unchanged=states["unchanged"],
        skipped=skipped,
        failed=_by_reason(page for page in missed if not _was_skipped(page)),
        limit=next((flag for reason, flag in LIMITS.items() if reason.words in skipped), None),
        notes=tuple(notes),
        quick_runs=quick_runs,
        unchecked=sum(page.is_unchecked for page in missed),
        doubted=doubted,
    )


def _was_skipped(page: Resource) -> bool:
    return page.state == "skipped" or page.reason in (*LIMITS, Reason.TOO_LARGE, Reason.NOT_ASKED)


def _by_reason(pages: Iterable[Resource]) -> dict[str, int]:
    return dict(Counter(sorted(page.why for page in pages)).most_common())


def warnings_of(pages: Collection[Resource], stats: CrawlStats) -> Iterator[str]:
    """What even a quiet run must say."""
    for page in pages:
        if page.scope and page.state in ("failed", "kept") and page.reason != Reason.BLANKED:
            yield f"The start page {page.url} was not read: {page.why}."
    if missed := _by_reason(page for page in pages if page.is_unchecked):
        causes = "; ".join([*missed][:3])
        warning = f"{counted(stats.unchecked, 'page')} could not be checked ({causes})"
        is_kept = any(page.is_unchecked and page.is_indexed for page in pages)
        warning += ", so the last good copies stand" if is_kept else ""
        yield f"{warning}; {IF_REAL}." if stats.doubted else f"{warning}."


def failure_of(pages: Collection[Resource], stats: CrawlStats) -> str | None:
    """Why this crawl must not stand, if it read nothing: the cause, then the remedy."""
    if stats.fetched or stats.unchanged:
        return None
    # Of a list of URLs, it may be the turn of none but broken links.
    is_resting = any(page.is_unasked for page in pages)
    if is_resting and not any(
        page.scope or (page.is_indexed and not page.is_unasked) for page in pages
    ):
        return None
    if stats.notes and stats.notes[0].startswith(NEEDS_SCRIPTS):
        return stats.notes[0]
    return nothing_read(pages)


def nothing_read(pages: Collection[Resource]) -> str:
    if not pages:
        return "No pages were found; name a URL, or a folder with HTML or text files."
    first = min(pages, key=lambda page: (page.reason in NO_CAUSE, page.depth, page.url))
    remedy = REMEDIES.get(
        first.status if first.reason == Reason.HTTP_ERROR else first.reason,
        "check the source, or try again later",
    )
    return f"No page could be read ({first.url}: {first.why}); {remedy}."

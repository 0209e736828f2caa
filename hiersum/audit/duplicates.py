"""Which page each copy is a copy of."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping

from hiersum.audit.findings import Fault, Finding
from hiersum.audit.inspected import Inspected
from hiersum.model.content import Content
from hiersum.model.crawl import Skipped
from hiersum.model.reasons import Reason
from hiersum.urls import readable

COPIES = (Reason.COPY, Reason.CANONICAL)
MIN_SHARED = 0.7
"""The share of its sampled word runs that a near-duplicate has in common with its original.
Lower, and a page is matched with one that only quotes it; higher, and versions find no original."""
MAX_HOLDERS = 50
"""A run is traced to so many pages. More, and a form's stock phrases make the work quadratic."""


def near_duplicates(pages: Mapping[str, Content], copies: Iterable[str]) -> dict[str, str]:
    """For the pages that the build took for `copies`, the other page that each is most like.

    Two tags of one post have like listings, which is no fault.
    """
    wanted = {
        url: pages[url].minhash for url in copies if url in pages and pages[url].kind != "listing"
    }
    runs = {run for minhash in wanted.values() for run in minhash}
    holders = defaultdict(list)
    for page in pages.values() if runs else ():
        for run in runs.intersection(page.minhash) if page.url not in wanted else ():
            holders[run].append(page.url)

    found = {}
    for url, minhash in wanted.items():
        votes = Counter(other for run in minhash for other in holders[run][:MAX_HOLDERS])
        for other, _ in votes.most_common(1):
            theirs = pages[other].minhash
            if len({*minhash} & {*theirs}) >= MIN_SHARED * max(len(minhash), len(theirs)):
                found[url] = other
    return found


def copies_in(skipped: Iterable[Skipped], codes: Container[str] = COPIES) -> dict[str, str]:
    """For each copy that the crawl left out, the page that it kept."""
    copies = ((page.url, page.target) for page in skipped if page.code in codes and page.target)
    return {url: original for url, original in copies if not _is_one_file(url, original)}


def duplicate_findings(site: Inspected, near: Mapping[str, str]) -> Iterator[Finding]:
    """A page that names another as canonical is meant as a copy, and so is no finding."""
    for url, original in copies_in(site.skipped.values(), [Reason.COPY]).items():
        detail = f"the same text as {readable(original)}"
        yield site.finding(Fault.DUPLICATE, url, detail, [site.titled(original)], [original])
    for url, original in near.items():
        detail = f"nearly the same text as {readable(original)}"
        yield site.finding(Fault.NEAR_DUPLICATE, url, detail, [site.titled(original)])


def _is_one_file(url: str, other: str) -> bool:
    """Every server gives a folder's index file under both names."""
    folder, file = sorted((url, other), key=len)
    return folder.endswith("/") and file.rpartition(".")[0] == folder + "index"

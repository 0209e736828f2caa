"""Orphans, thin pages, and titles and descriptions that are missing or repeated."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence

from hiersum.audit.findings import Fault, Finding
from hiersum.audit.inspected import Inspected
from hiersum.model.content import Content
from hiersum.model.reasons import Reason
from hiersum.model.wording import counted

MIN_WORDS = 50
"""A page with fewer is thin. Higher, and every product and recipe is; lower, and stubs pass."""


def orphans(site: Inspected, starts: Container[str]) -> list[Finding] | None:
    """None where links do not hold the pages together, as in a folder of documents."""
    unread = (links for page, links in site.other_links.items() if page not in site.pages)
    linked = site.linked | {site.aliases.get(url, url) for links in unread for url, _ in links}
    files = {page.url.partition("#")[0]: page for page in reversed(list(site.pages.values()))}
    lone = [page for file, page in files.items() if file not in linked and page.url not in linked]
    lone = [page for page in lone if page.url not in starts and page.kind != "utility"]
    if 2 * len(lone) > len(files):
        return None
    return [site.finding(Fault.ORPHAN, page.url, "no other page links to it") for page in lone]


def thin_pages(site: Inspected) -> Iterator[Finding]:
    """Hubs, listings and forms are meant to say little, as are a long document's parts."""
    for url, page in site.pages.items():
        if page.kind == "content" and not page.is_document and page.words < MIN_WORDS:
            yield site.finding(Fault.THIN, url, f"{counted(page.words, 'word')} of its own")
    blank = [page.url for page in site.unread if page.code == Reason.NO_TEXT]
    blank += [url for url, page in site.skipped.items() if page.code == Reason.NO_TEXT]
    yield from (site.finding(Fault.THIN, url, "no text") for url in blank)


def metadata_findings(site: Inspected, copies: Container[str]) -> Iterator[Finding]:
    """A copy repeats its original's as a matter of course, and a listing's page 2 its page 1's."""
    pages = [page for page in site.pages.values() if not page.is_document]
    pages = [page for page in pages if page.kind in ("content", "hub") and page.url not in copies]
    yield from _missing_or_repeated(site, pages, "title", lambda page: page.metadata.title)
    yield from _missing_or_repeated(site, pages, "description", lambda p: p.metadata.description)


def _missing_or_repeated(
    site: Inspected, pages: Sequence[Content], name: str, text_of: Callable[[Content], str | None]
) -> Iterator[Finding]:
    having = defaultdict(list)
    for page in pages:
        having[text_of(page) or ""].append(page.url)
    for url in having.pop("", []):
        yield site.finding(Fault(f"missing_{name}"), url, f"no {name}")
    for text, urls in having.items():
        if others := [site.titled(url) for url in urls[1:]]:
            detail = f"{len(urls):,} pages have the {name} “{text}”"
            yield site.finding(Fault(f"repeated_{name}"), urls[0], detail, others, urls)

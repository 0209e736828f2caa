"""Gathering what the audit of a build's pages looks at."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hiersum.audit import Audit, Inspected, checks
from hiersum.audit.duplicates import COPIES
from hiersum.audit.links import unknown_links
from hiersum.audit.misfiled import Category
from hiersum.model.crawl import Skipped
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, urls_in
from hiersum.pipeline.missing_files import FILE, check_files
from hiersum.pipeline.site import Site
from hiersum.store.aliases import aliases
from hiersum.store.audit import preparsed_links
from hiersum.store.content import skipped_pages
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.topics.categories import categories_of
from hiersum.urls import is_web
from hiersum.workspace.history import Snapshot

WITH_OWN_LINKS = (Reason.NOINDEX, Reason.NO_TEXT, Reason.EXCLUDED, *COPIES)
"""Pages that the crawl leaves out for these reasons may still be the only way to others."""
MAX_COMPARED = 5000
"""A larger site's pages are compared only on request. It would be most of an update's time."""


def audit(
    store: Store,
    run: RunRecord,
    site: Site,
    snapshot: Snapshot,
    in_full: bool = False,
    check_links: Callable[[set[str]], Mapping[str, Skipped]] | None = None,
) -> Audit:
    """`check_links` is asked about the linked URLs that the crawl has no word of."""
    inspected, sources = _inspect(store, run, site, snapshot), run.settings.sources
    if check_links:
        left = (page.target for page in inspected.skipped.values() if page.code == Reason.OFF_SITE)
        answers = check_links(unknown_links(inspected).union(filter(None, left)))
        inspected = replace(inspected, skipped={**answers, **inspected.skipped})
    starts = [source if is_web(source) else Path(source).as_uri() for source in sources]
    files = _linked_files(inspected, sources, starts)
    is_compared = in_full or len(site.pages) <= MAX_COMPARED
    categories = list(authors_categories(site, snapshot.root)) if is_compared else None
    return checks.audit(inspected, starts, snapshot.copies, files, categories)


def authors_categories(site: Site, root: Topic) -> Iterator[Category]:
    """Each with its largest topic; and the sections whose pages have no category."""
    below = sorted(list(root.walk())[1:], key=lambda topic: topic.size)
    topics = {key: topic.id for topic in below for key in (topic.name.casefold(), topic.url) if key}
    pages, filed = [page for page in site.pages if page.kind in ("content", "hub")], set[str]()
    for each in categories_of(site.graph, pages, {page.url for page in pages}):
        if not each.is_tag:
            filed |= each.pages
            topic = topics.get(each.url or "") or topics.get(each.name.casefold())
            yield Category(each.name, each.pages, topic)
    for section in below:
        if section.url and filed.isdisjoint(urls := urls_in(section)):
            yield Category(section.name, urls, section.id, is_section=True)


def _linked_files(site: Inspected, sources: Sequence[str], starts: list[str]) -> dict[str, bool]:
    folders = tuple(start + "/" for start in starts if start.startswith(FILE))
    by_alias = site.linked & site.aliases.keys()
    from_root = {url for url in by_alias if url.startswith(FILE) and not url.startswith(folders)}
    return check_files(unknown_links(site), sources, from_root - {FILE + "/", *starts})


def _inspect(store: Store, run: RunRecord, site: Site, snapshot: Snapshot) -> Inspected:
    skipped = {page.url: page for page in skipped_pages(store, run.crawl)}
    unread = [p.url for p in site.unplaced]
    unread += [url for url, page in skipped.items() if page.code in WITH_OWN_LINKS]
    links, originals = dict(site.detours), {url: page.target for url, page in skipped.items()}
    for url, targets in preparsed_links(store, run.crawl, unread).items():
        said = {url}
        # Of a copy's links, those that its original has too are mended there.
        if original := site.by_url.get(originals.get(url) or ""):
            detours = (link for link, _ in site.detours.get(original.url, ()))
            said.update([original.url], original.links, detours)
        links[url] = [(target, "") for target in targets if target not in said]
    return Inspected(
        snapshot.root, site.by_url, site.unplaced, skipped, aliases(store, run.crawl), links
    )

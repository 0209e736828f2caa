"""The audit of a build's pages. Its time is in step with their links."""

from pathlib import Path

from hiersum.audit.duplicates import COPIES, duplicate_findings, near_duplicates
from hiersum.audit.findings import Audit, Fault
from hiersum.audit.inspected import Inspected
from hiersum.audit.links import link_findings, sitemap_findings, unchecked_notes, unknown_links
from hiersum.audit.pages import NO_ORPHANS, metadata_findings, orphans, thin_pages
from hiersum.model.reasons import Reason
from hiersum.pipeline.missing_files import FILE, check_files
from hiersum.pipeline.site import Site
from hiersum.store.aliases import aliases
from hiersum.store.audit import preparsed_links
from hiersum.store.content import skipped_pages
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.urls import is_web
from hiersum.workspace.history import Snapshot

WITH_OWN_LINKS = (Reason.NOINDEX, Reason.NO_TEXT, Reason.EXCLUDED, *COPIES)
"""Pages that the crawl leaves out for these reasons may still be the only way to others."""


def audit(store: Store, run: RunRecord, site: Site, snapshot: Snapshot) -> Audit:
    inspected, sources = _inspect(store, run, site, snapshot), run.settings.sources
    starts = [source if is_web(source) else Path(source).as_uri() for source in sources]
    folders = tuple(start + "/" for start in starts if start.startswith(FILE))
    by_alias = inspected.linked & inspected.aliases.keys()
    from_root = {url for url in by_alias if url.startswith(FILE) and not url.startswith(folders)}
    unknown = unknown_links(inspected)
    files = check_files(unknown, sources, from_root - {FILE + "/", *starts})

    near = near_duplicates(site.by_url, snapshot.copies)
    lone = orphans(inspected, {inspected.aliases.get(start, start) for start in starts})
    findings = [
        *link_findings(inspected, {url for url, is_there in files.items() if not is_there}),
        *sitemap_findings(inspected),
        *duplicate_findings(inspected, near),
        *(lone or ()),
        *thin_pages(inspected),
        *metadata_findings(inspected, near),
    ]
    notes = [*unchecked_notes(inspected, unknown - files.keys()), *[NO_ORPHANS] * (lone is None)]

    topics = [*(topic.id for topic in snapshot.root.walk()), None]
    place = {key: number for keys in (topics, Fault) for number, key in enumerate(keys)}
    findings.sort(key=lambda found: (place[found.topic_id], place[found.code], found.url))
    return Audit(tuple(findings), tuple(notes))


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

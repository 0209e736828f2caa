"""Every check, in one list."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from hiersum.audit.duplicates import duplicate_findings, near_duplicates
from hiersum.audit.findings import Audit, Fault, Finding, Related, in_order
from hiersum.audit.inspected import Inspected
from hiersum.audit.links import link_findings, sitemap_findings, unchecked_notes
from hiersum.audit.misfiled import Category, misfiled
from hiersum.audit.overlap import overlapping
from hiersum.audit.pages import metadata_findings, orphans, thin_pages
from hiersum.audit.similarity import Similarity
from hiersum.audit.stale import stale_pages
from hiersum.urls import readable

NO_ORPHANS = "Orphans are not listed, since most pages have no link to them."
NOT_COMPARED = "On a site this large, only 'hiersum audit' lists misfiled and overlapping pages."


def audit(
    site: Inspected,
    starts: Iterable[str],
    copies: Iterable[str],
    files: Mapping[str, bool],
    categories: Sequence[Category] | None,
) -> Audit:
    """`files` says which linked files exist. Without `categories`, pages are not compared."""
    near = near_duplicates(site.pages, copies)
    lone = orphans(site, {site.aliases.get(start, start) for start in starts})
    findings = [
        *link_findings(site, {url for url, is_there in files.items() if not is_there}),
        *sitemap_findings(site),
        *duplicate_findings(site, near),
        *(_content_findings(site, near, categories) if categories is not None else ()),
        *stale_pages(site),
        *(lone or ()),
        *thin_pages(site),
        *metadata_findings(site, near),
    ]
    notes = [*unchecked_notes(site, files), *[NO_ORPHANS] * (lone is None)]
    notes += [NOT_COMPARED] * (categories is None)
    return Audit(tuple(in_order(findings, site.root)), tuple(notes))


def _content_findings(
    site: Inspected, copies: Container[str], categories: Sequence[Category]
) -> Iterator[Finding]:
    pages = [page for page in site.pages.values() if page.kind == "content"]
    if len(pages := [page for page in pages if page.url not in copies]) < 2:
        return
    similarity = Similarity.of(pages)
    for one, other in overlapping(similarity):
        detail, urls = f"covers the same ground as {readable(other.url)}", (one.url, other.url)
        yield site.finding(Fault.OVERLAP, one.url, detail, [site.titled(other.url)], urls)
    topics = {topic.id: topic for topic in site.root.walk()}
    for page, own, better in misfiled(similarity, categories):
        topic, names = topics[better.topic_id or ""], ", ".join(f"“{each.name}”" for each in own)
        detail = f"filed under {names}, but reads like “{topic.name}” ({topic.id})"
        related = [Related(topic.url, topic.name)] if topic.url else []
        yield replace(site.finding(Fault.MISFILED, page.url, detail, related), belongs_in=topic.id)

"""Gathering what the report shows. What takes the site to make is kept for the next time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from hiersum.changes.records import Changes, PastRun
from hiersum.export.publication import Publication
from hiersum.model.crawl import CrawlStats, Skipped
from hiersum.model.reasons import Reason
from hiersum.packing import fingerprint, pack, unpack
from hiersum.report.periods import periods
from hiersum.report.records import AuditExcerpt, PageTexts, ReportParts
from hiersum.report.scope import Scope
from hiersum.store import runs
from hiersum.store.changes import stored_changes
from hiersum.store.database import Store
from hiersum.store.report import keep_parts, read_parts
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, load_snapshot

if TYPE_CHECKING:
    from hiersum.pipeline.site import Site

MAX_HISTORY = 50
"""Runs that changed something, in the report and the feed. Each is unpacked by every later run."""
CONTENTS = "contents"


@dataclass(frozen=True)
class SiteParts:
    """Stored data: a new field needs a default."""

    run: int
    outcomes: str
    """A hash of what came of the URLs that gave no page. A link can break while no page changes."""
    texts: PageTexts
    audit: AuditExcerpt


def with_report(
    workspace: Workspace,
    run: RunRecord,
    publication: Publication,
    failure: str | None = None,
    snapshot: Snapshot | None = None,
) -> Publication:
    """For a kept run, or a part of its tree. `failure` is why the run at hand has just ended.

    `snapshot` is the run's, where it may have lost pages that were omitted since.
    """
    store, stored, shown = workspace.store, load_snapshot(workspace, run), publication.tree.root
    snapshot = snapshot or stored
    is_uncut = shown == snapshot.root
    scope = Scope(snapshot.root, snapshot.root if is_uncut else shown, run.settings.omit)
    parts = (
        kept_parts(store, run.id, publication.skipped) if is_uncut and snapshot == stored else None
    )
    parts = parts or made_parts(store, run, snapshot, scope, publication.skipped)
    changes = stored_changes(store, MAX_HISTORY, run.id, with_empty=False)
    history = past_runs(store, run, changes)
    if failure and failure != history[0].failure:  # A crawl that can resume is not on record yet.
        history.insert(0, PastRun(history[0].id + 1, runs.now(), "failed", failure, None))
    return assembled(publication, scope, parts, history)


def assembled(
    publication: Publication, scope: Scope, parts: SiteParts, history: Sequence[PastRun]
) -> Publication:
    run = publication.tree.run
    crawl = replace(run.crawl, notes=tuple(map(scope.reworded, run.crawl.notes)))
    run = replace(run, crawl=crawl, notes=tuple(map(scope.reworded, run.notes)))
    report = ReportParts(
        parts.texts,
        parts.audit,
        tuple(scope.history(history)),
        scope.is_whole,
        site=scope.root.name,
        periods=tuple(periods(history, scope, run.finished)),
    )
    return replace(
        publication,
        tree=replace(publication.tree, run=run),
        skipped=scope.skipped(publication.skipped),
        report=report,
    )


def past_runs(store: Store, run: RunRecord, changes: Sequence[Changes]) -> list[PastRun]:
    """Newest first, like the `changes`, and dated by their ends."""
    records = {record.id: record for record in runs.history(store)}
    records[run.id] = replace(run, status="built")
    first = changes[-1].run if len(changes) >= MAX_HISTORY else 0
    is_latest = not any(r.id > run.id and r.status == "built" for r in records.values())
    past = {
        id: PastRun(id, record.finished or record.started, record.status, record.failure, None)
        for id, record in records.items()
        if record.status in ("built", "failed") and id >= first and (is_latest or id <= run.id)
    }
    past |= {each.run: PastRun(each.run, each.time, "built", None, each) for each in changes}
    for id in past.keys() & records.keys():
        past[id] = replace(past[id], unchecked=(records[id].stats or CrawlStats()).unchecked)
    return [past[id] for id in sorted(past, reverse=True)]


def made_parts(
    store: Store,
    run: RunRecord,
    snapshot: Snapshot,
    scope: Scope,
    skipped: Sequence[Skipped],
    site: "Site | None" = None,
) -> SiteParts:
    # An idle run is spared NumPy and SciPy.
    from hiersum.pipeline.audit import audit
    from hiersum.pipeline.stored import read_site
    from hiersum.report.texts import page_texts

    site = site or read_site(store, run)
    pages = site.pages if scope.is_whole else [p for p in site.pages if scope.holds(p.url)]
    texts = page_texts(site, pages, partial(read_parts, store))
    findings = scope.audit(audit(store, run, site, snapshot))
    return SiteParts(run.id, _outcomes_of(skipped), texts, findings)


def kept_parts(store: Store, run: int | None, skipped: Sequence[Skipped]) -> SiteParts | None:
    """Those of this run, if it is the latest and the same URLs gave no page."""
    with store.transaction():
        if not (packed := read_parts(store, [CONTENTS]).get(CONTENTS)):
            return None
        parts = unpack(packed, SiteParts)
        if (parts.run, parts.outcomes) != (run, _outcomes_of(skipped)):
            return None
        found = read_parts(store, parts.texts.shards)
    if found.keys() != parts.texts.shards.keys():  # Another command has published meanwhile.
        return None
    shards = {name: found[name] for name in parts.texts.shards}
    return replace(parts, texts=replace(parts.texts, shards=shards))


def save_parts(store: Store, parts: SiteParts, run: int) -> None:
    shards = parts.texts.shards
    contents = replace(
        parts, run=run, texts=replace(parts.texts, shards=dict.fromkeys(shards, b""))
    )
    keep_parts(store, {**shards, CONTENTS: pack(contents)}, rewritten=CONTENTS)


def _outcomes_of(skipped: Sequence[Skipped]) -> str:
    asked = (page for page in skipped if page.code != Reason.NOT_ASKED)
    return fingerprint(pack([(page.url, page.reason, page.target) for page in asked]))

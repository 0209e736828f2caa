"""A build that has something to do: read, compare, group, describe and index."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import msgspec

from hiersum.changes.records import Changes
from hiersum.model.work import Executor
from hiersum.options import BUILDING, GROUPING
from hiersum.pipeline.build import Outcome
from hiersum.pipeline.catalog import update_catalog
from hiersum.pipeline.changes import changes_between
from hiersum.pipeline.edits import Edition, Edits, edits_between
from hiersum.pipeline.notes import REREAD, gained_documents, gained_scripts, unread_files
from hiersum.pipeline.publish import publish
from hiersum.pipeline.reuse import Reuse, is_due_in_full
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import PageReader
from hiersum.pipeline.tree import build_tree
from hiersum.runtime.workers import workers
from hiersum.store import runs
from hiersum.store.catalog import all_entries, count_kinds
from hiersum.store.content import rendered_urls, skipped_pages
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.store.texts import keep_rules
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import tree_versions


def rebuild(
    workspace: Workspace, run: RunRecord, last: RunRecord | None, heading: Changes
) -> Outcome:
    store, invocation = workspace.store, workspace.invocation
    versions = tree_versions(store, run)
    before = Edition.of(workspace, last) if last else None
    changed = _count_changed(before.versions if before else {}, versions)
    drift = changed + (before.snapshot.drift if before else 0)
    same_way = bool(last and not invocation.fresh and last.settings.agree(run.settings, BUILDING))
    may_hold = same_way and not is_due_in_full(len(versions), drift)
    held = PageReader(store, run.settings).last_rules() if may_hold else None

    with workers(invocation.dask, changed if held else len(versions)) as mapper:
        executor = Executor(mapper, invocation.progress)
        reader = PageReader(store, run.settings, executor)
        rules = held or reader.learn(list(versions.values()))
        site = reader.site(run.crawl, rules)
        edits = (
            edits_between(reader, before, versions, rules, site, run.crawl) if before else Edits()
        )
        workspace, run = _with_pins_moved(workspace, run, edits.former_urls)
        entries, reuse = all_entries(store), None
        if last and before:
            keeps_shape = not invocation.fresh and last.settings.agree(run.settings, GROUPING)
            texts = {entry.url: entry.text for entry in entries.values()}
            touched = {url for url, _ in site.texts.items() ^ texts.items()} if held else None
            reuse = Reuse(before.snapshot, keeps_shape, touched, edits.rewritten, edits.former_urls)
        snapshot = build_tree(site, run.settings, invocation, executor, reuse)
        passing = list(_gains(store, last, run, site)) if last else []
        if reuse and reuse.keeps_shape and reuse.last.reading != reader.reading:
            passing.append(REREAD)
        snapshot = msgspec.structs.replace(
            snapshot,
            reading=reader.reading,
            rules=rules.key,
            drift=drift if held else 0,
            notes=(*snapshot.notes, *unread_files(site.unplaced)),
            passing_notes=tuple(passing),
        )
        changes = changes_between(before, Edition(snapshot, versions), edits, heading, site)
        changes = replace(changes, time=runs.now())

        def record() -> None:
            keep_rules(store, rules.key, rules.packed)
            update_catalog(store, site, snapshot.root, entries, executor)

        workspace.remember()
        tree = publish(workspace, run, snapshot, changes, site, record)
    return Outcome(workspace.folder, tree, changes, count_kinds(store))


def _gains(store: Store, last: RunRecord, run: RunRecord, site: Site) -> Iterator[str]:
    """Notes on the pages that are new to us, and not to the site."""
    yield from gained_documents(skipped_pages(store, last.crawl), site)
    yield from gained_scripts(rendered_urls(store, last.crawl), rendered_urls(store, run.crawl))


def _count_changed(before: Mapping[str, str], now: Mapping[str, str]) -> int:
    return len({url for url, _ in before.items() ^ now.items()})


def _with_pins_moved(
    workspace: Workspace, run: RunRecord, former_urls: Mapping[str, str]
) -> tuple[Workspace, RunRecord]:
    """A pin follows its page to a new address."""
    addresses = {old: new for new, old in former_urls.items()}
    pins = {addresses.get(url, url): topic for url, topic in run.settings.pin.items()}
    ours, theirs = (
        msgspec.structs.replace(s, pin=pins) for s in (workspace.settings, run.settings)
    )
    return replace(workspace, settings=ours), replace(run, settings=theirs)

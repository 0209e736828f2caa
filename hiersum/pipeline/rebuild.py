"""The stages of a build, in order."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from hiersum.changes.edits import Edits
from hiersum.changes.records import Changes
from hiersum.model.work import Executor, Mapper
from hiersum.pipeline.changes import changes_between
from hiersum.pipeline.edits import Build, edits_between, packed_history
from hiersum.pipeline.indexing import begin_index
from hiersum.pipeline.notes import passing_notes, unread_files
from hiersum.pipeline.plan import Plan, plan_for
from hiersum.pipeline.publish import Outcome, publish
from hiersum.pipeline.site import Site
from hiersum.pipeline.stages import BUILDING
from hiersum.pipeline.stored import PageReader, Rules
from hiersum.pipeline.tree import build_tree
from hiersum.runtime.workers import workers
from hiersum.store import runs
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.store.texts import keep_rules
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot


def rebuild(
    workspace: Workspace,
    run: RunRecord,
    last: RunRecord | None,
    heading: Changes,
    helper: Mapper | None,
) -> Outcome:
    store, invocation, plan = workspace.store, workspace.invocation, plan_for(workspace, run, last)
    before, versions = plan.before, plan.versions
    with workers(invocation.dask, plan.pages_to_read) as mapper:
        executor = Executor(mapper, invocation.progress, helper)
        reader = PageReader(store, run.settings, executor)

        # Read.
        rules = plan.rules or reader.learn(list(versions.values()))
        site = reader.site(run.crawl, rules)

        # Compare.
        edits = Edits()
        if before:
            edits = edits_between(reader, before, versions, rules, site, run)
        workspace, run = _with_pins_moved(workspace, run, edits.former_urls)

        # Index, group and describe.
        write_index = begin_index(store, site, run.settings, executor)
        reuse = plan.reuse(store, site, edits)
        snapshot = build_tree(site, run.settings, invocation, executor, reuse)
        snapshot = _stamped(snapshot, store, run, plan, rules, site)
        snapshot = structs.replace(snapshot, line_history=packed_history(run, edits))
        changes = changes_between(before, Build(run, snapshot, versions), edits, heading, site)

        # Publish.
        def record() -> None:
            keep_rules(store, rules.key, rules.packed)
            write_index(snapshot.root)

        return publish(workspace, run, snapshot, replace(changes, time=runs.now()), site, record)


def _stamped(
    snapshot: Snapshot, store: Store, run: RunRecord, plan: Plan, rules: Rules, site: Site
) -> Snapshot:
    """With the keys that the next build will compare, and the notes on this one."""
    return structs.replace(
        snapshot,
        reading=rules.reading,
        building=BUILDING.key(run.settings),
        rules=rules.key,
        drift=plan.drift,
        notes=(*snapshot.notes, *unread_files(site.unplaced)),
        passing_notes=tuple(passing_notes(store, run, plan, site)),
    )


def _with_pins_moved(
    workspace: Workspace, run: RunRecord, former_urls: Mapping[str, str]
) -> tuple[Workspace, RunRecord]:
    """A pin follows its page to a new address."""
    addresses = {old: new for new, old in former_urls.items()}
    pins = {addresses.get(url, url): topic for url, topic in run.settings.pin.items()}
    ours, theirs = (structs.replace(s, pin=pins) for s in (workspace.settings, run.settings))
    return replace(workspace, settings=ours), replace(run, settings=theirs)

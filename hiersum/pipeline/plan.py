"""How much of the last build the next one takes over."""

from collections.abc import Mapping
from dataclasses import dataclass

from hiersum.changes.edits import Edits
from hiersum.pipeline.edits import Build
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.site import Site
from hiersum.pipeline.stages import BUILDING, GROUPING
from hiersum.pipeline.stored import PageReader, Rules
from hiersum.store.catalog import all_entries
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import tree_versions

ALWAYS_IN_FULL = 300
"""Up to this many pages a full build is so cheap that nothing is held fixed."""
MAX_DRIFT = 0.1
"""A build is full once this share of the pages has changed since the last full one. Higher, and a
new template goes unlearnt for longer; lower, and more nights pay for the whole site."""


@dataclass(frozen=True)
class Plan:
    versions: Mapping[str, str]
    """Of each page to build from."""
    pages_to_read: int
    before: Build | None = None
    keeps_shape: bool = False
    rules: Rules | None = None
    """The last build's, in an update. A full build learns them again."""
    drift: int = 0

    def reuse(self, store: Store, site: Site, edits: Edits) -> Reuse | None:
        if not self.before:
            return None
        touched = None
        if self.rules:
            texts = {entry.url: entry.text for entry in all_entries(store).values()}
            touched = _differing(site.texts, texts)
        last = self.before.snapshot
        return Reuse(last, self.keeps_shape, touched, edits.rewritten, edits.former_urls)


def plan_for(workspace: Workspace, run: RunRecord, last: RunRecord | None) -> Plan:
    versions, settings = tree_versions(workspace.store, run), run.settings
    if not last:
        return Plan(versions, len(versions))
    before, is_fresh = Build.of(workspace, last), workspace.invocation.fresh
    keeps_shape = not is_fresh and GROUPING.key(last.settings) == GROUPING.key(settings)
    changed = len(_differing(before.versions, versions))
    drift = changed + before.snapshot.drift
    is_same_way = not is_fresh and before.snapshot.building == BUILDING.key(settings)
    if is_same_way and not is_due_in_full(len(versions), drift):
        rules = PageReader(workspace.store, settings).last_rules()
        return Plan(versions, changed, before, keeps_shape, rules, drift)
    return Plan(versions, len(versions), before, keeps_shape)


def is_due_in_full(pages: int, drift: int) -> bool:
    return pages <= ALWAYS_IN_FULL or drift >= MAX_DRIFT * pages


def _differing(one: Mapping[str, str], other: Mapping[str, str]) -> set[str]:
    return {url for url, _ in one.items() ^ other.items()}

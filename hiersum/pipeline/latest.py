"""The pages of the latest crawl: from the catalog where a build has read them, or read now."""

from collections.abc import Iterator, Mapping
from functools import cache

from hiersum.export.paths import SEPARATOR
from hiersum.model.catalog import CatalogEntry
from hiersum.model.reasons import READING_FAULTS
from hiersum.model.tree import Unplaced
from hiersum.pipeline.stages import READING
from hiersum.store.catalog import all_entries
from hiersum.store.runs import RunRecord, last_built
from hiersum.store.texts import read_blocks
from hiersum.store.topics import read_root
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import BuildState, load_state


def latest_pages(workspace: Workspace, run: RunRecord) -> Iterator[tuple[CatalogEntry, bytes]]:
    """Each page with its packed blocks, in the order of their URLs."""
    store = workspace.store
    if _built_state(workspace, run):
        entries = sorted(all_entries(store).values(), key=lambda entry: entry.url)
        return zip(entries, read_blocks(store, (entry.text for entry in entries)), strict=True)

    from hiersum.pipeline.indexing import entries_of  # Only these need NumPy.
    from hiersum.pipeline.stored import PageReader

    site, built = PageReader(store, workspace.settings).site(run.crawl), last_built(store)
    listed = entries_of(site, read_root(store, built.id) if built else None)
    return zip(listed, (page.packed_blocks for page in site.whole(site.by_url)), strict=True)


def unread_pages(workspace: Workspace, run: RunRecord) -> list[Unplaced]:
    """The files that the crawl brought, and that turned out to give no text."""
    if state := _built_state(workspace, run):
        return [page for page in state.unplaced if page.code in READING_FAULTS]

    from hiersum.pipeline.stored import PageReader

    return PageReader(workspace.store, workspace.settings).unread(run.crawl)


def _built_state(workspace: Workspace, run: RunRecord) -> BuildState | None:
    """That of the latest build, if it read this crawl as a build would read it today."""
    built, settings = last_built(workspace.store), workspace.settings
    if not (built and built.crawl == run.crawl and built.settings.omit == settings.omit):
        return None
    state = load_state(workspace.store, built)
    return state if state.reading == READING.key(settings) else None


def topic_paths(names: Mapping[str, tuple[str | None, str]]) -> dict[str, str]:
    """From each topic's parent and name, the names that lead to it. Only the root's has its own."""

    @cache
    def path(id: str) -> str:
        parent, name = names[id]
        return path(parent) + SEPARATOR + name if parent and names[parent][0] else name

    return {id: path(id) for id in names}

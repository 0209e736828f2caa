"""Comparing the pages whose bytes have changed. It is done before the new tree is built."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from hiersum.changes.diffs import Edit
from hiersum.changes.edits import SiteContext, edits_in
from hiersum.changes.pages import Comparison, compare_bodies, signature_of
from hiersum.changes.records import SharedChanges
from hiersum.matching import Signature, former_urls
from hiersum.model.tree import urls_in
from hiersum.packing import pack, unpack
from hiersum.pipeline.reading import Parsed, parse, selectors_of
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import PageReader, Rules, Task
from hiersum.read.content.rules import SiteRules
from hiersum.read.formats.parse import Parse, Selectors
from hiersum.store.aliases import aliases
from hiersum.store.content import rendered_urls
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, load_snapshot, tree_versions


@dataclass(frozen=True)
class Edition:
    """A tree, and the version of each body that it was built from."""

    snapshot: Snapshot
    versions: Mapping[str, str]
    run: RunRecord | None = None
    """None while it is being built."""

    @classmethod
    def of(cls, workspace: Workspace, run: RunRecord) -> "Edition":
        return cls(load_snapshot(workspace, run), tree_versions(workspace.store, run), run)


@dataclass(frozen=True)
class Edits:
    pages: Mapping[str, Edit] = field(default_factory=dict)
    """By today's URL."""
    former_urls: Mapping[str, str] = field(default_factory=dict)
    """For each page at a new address, its old one."""
    shared: SharedChanges = field(default_factory=SharedChanges)
    is_redrawn: bool = False
    """Whether some pages were not compared, since we began or ceased to draw them in a browser."""

    @property
    def rewritten(self) -> set[str]:
        return {url for url, edit in self.pages.items() if edit.is_rewrite}


def edits_between(
    reader: PageReader,
    before: Edition,
    versions: Mapping[str, str],
    rules: Rules,
    site: Site,
    crawl: int,
) -> Edits:
    """Both sides are read in today's way, so that a new way of reading is no change."""
    old = before.versions
    if old == versions:
        return Edits()
    old_rules, redirects = reader.last_rules() or rules, aliases(reader.store, crawl)
    gone = {url: version for url, version in old.items() if url not in versions}
    come = {url: version for url, version in versions.items() if url not in old}
    origins = {}
    if gone and come:
        sides = _signatures(reader, gone, old_rules), _signatures(reader, come, rules)
        origins = former_urls(*sides, redirects)
    redrawn = _redrawn_urls(reader, before, crawl)
    pairs = [
        (was, version)
        for url, version in versions.items()
        if (was := old.get(origins.get(url, url), version)) != version and url not in redrawn
    ]
    moved: dict[str, str] = {}
    packed = []
    for addresses, content in compared(reader, pairs, old_rules, rules):
        moved |= addresses
        packed += [content] if content else []
    if not packed:
        return Edits(former_urls=moved, is_redrawn=bool(redrawn))
    listings = {page.url for page in site.pages if page.kind == "listing"}
    context = SiteContext(
        size=len(site.pages),
        holders=Counter(chain.from_iterable(page.sketch.layout for page in site.pages)),
        listings=listings - _was_content(before, reader),
        come_or_gone=(gone.keys() - origins.values()) | (come.keys() - origins.keys()),
        addresses=redirects | {was: now for now, was in origins.items()},
    )
    edits, shared = edits_in(partial(unpacked, packed), context)
    return Edits(edits, moved, shared, bool(redrawn))


def _redrawn_urls(reader: PageReader, before: Edition, crawl: int) -> set[str]:
    """The pages that an upgrade or --render turned from bare shells into drawn ones, or back."""
    last, store = before.run, reader.store
    is_reread = before.snapshot.reading != reader.reading
    if last and (is_reread or last.settings.render != reader.settings.render):
        return rendered_urls(store, last.crawl) ^ rendered_urls(store, crawl)
    return set()


def _was_content(before: Edition, reader: PageReader) -> set[str]:
    """A page that has dwindled to a listing has been edited. An older reader knew no listings."""
    return urls_in(before.snapshot.root) if before.snapshot.reading == reader.reading else set()


def _signatures(reader: PageReader, versions: Mapping[str, str], rules: Rules) -> list[Signature]:
    work = partial(_signature_task, selectors_of(reader.settings), rules.learnt)
    tasks = reader.tasks(list(versions.values()))
    return list(reader.executor.each("Finding moved pages", work, tasks, len(versions)))


def compared(
    reader: PageReader, pairs: Sequence[tuple[str, str]], old_rules: Rules, rules: Rules
) -> Iterator[tuple[dict[str, str], bytes]]:
    """For each pair of versions, the former URLs of its pages, and their packed differences."""
    work = partial(_compare_task, selectors_of(reader.settings), old_rules.learnt, rules.learnt)
    olds, news = (reader.tasks([pair[side] for pair in pairs]) for side in (0, 1))
    return reader.executor.each("Comparing", work, zip(olds, news, strict=True), len(pairs))


def unpacked(packed: Iterable[bytes]) -> Iterator[Comparison]:
    return (page for content in packed for page in unpack(content, list[Comparison]))


def _signature_task(selectors: Selectors, rules: SiteRules, task: Task) -> Signature:
    return signature_of(task[0].url, _pages_in(task, selectors), rules)


def _compare_task(
    selectors: Selectors, old_rules: SiteRules, rules: SiteRules, tasks: tuple[Task, Task]
) -> tuple[dict[str, str], bytes]:
    old, new = (_pages_in(task, selectors) for task in tasks)
    pages = compare_bodies(old, new, old_rules, rules)
    moved = {page.url: page.former_url for page in pages if page.url != page.former_url}
    differing = [page for page in pages if page.deltas]
    return moved, pack(differing) if differing else b""


def _pages_in(task: Task, selectors: Selectors) -> list[Parse]:
    body, packed = task
    return (unpack(packed, Parsed) if packed else parse(body, selectors)).pages

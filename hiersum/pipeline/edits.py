"""Comparing the pages whose bytes have changed. It is done before the new tree is built."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain

from hiersum.changes.edits import Edits, SiteContext, edits_in
from hiersum.changes.noise import LineHistory, after_runs
from hiersum.changes.pages import (
    MAX_DESCRIBED,
    Comparison,
    compare_bodies,
    signature_of,
)
from hiersum.changes.prices import prices_in
from hiersum.matching import Signature, former_urls
from hiersum.model.reasons import Reason
from hiersum.model.tree import urls_in
from hiersum.packing import pack, unpack
from hiersum.pipeline.reading import Parsed, parse, selectors_of
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import PageReader, Rules, Task
from hiersum.read.content import SiteRules
from hiersum.read.formats.parse import Parse, Selectors
from hiersum.store import runs
from hiersum.store.aliases import aliases
from hiersum.store.content import rendered_urls, skipped_pages
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.urls import matches
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, load_snapshot, tree_versions

PASSED_OVER = (Reason.NOT_A_PAGE, Reason.DOCUMENT, Reason.EXCLUDED)


@dataclass(frozen=True)
class Build:
    """A run's tree, and the version of each body that it was built from."""

    run: RunRecord
    snapshot: Snapshot
    versions: Mapping[str, str]

    @classmethod
    def of(cls, workspace: Workspace, run: RunRecord) -> "Build":
        return cls(run, load_snapshot(workspace, run), tree_versions(workspace.store, run))


def edits_between(
    reader: PageReader,
    before: Build,
    versions: Mapping[str, str],
    rules: Rules,
    site: Site,
    run: RunRecord,
) -> Edits:
    """Both sides are read in today's way, so that a new way of reading is no change."""
    old, store = before.versions, reader.store
    history = _line_history(store, before.snapshot)
    if old == versions:
        return Edits(history=after_runs(history, run.crawl != before.run.crawl, {}))
    old_rules, redirects = reader.last_rules() or rules, aliases(store, run.crawl)
    gone = {url: version for url, version in old.items() if url not in versions}
    come = {url: version for url, version in versions.items() if url not in old}
    origins = {}
    if gone and come:
        sides = _signatures(reader, gone, old_rules), _signatures(reader, come, rules)
        origins = former_urls(*sides, redirects)
    redrawn = _redrawn_urls(reader, before, run.crawl)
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
    removed = sorted(gone.keys() - origins.values())
    # A page that has dwindled to a listing has been edited. An older reader knew no listings.
    was_content = urls_in(before.snapshot.root) if before.snapshot.reading == reader.reading else ()
    context = SiteContext(
        size=len(site.pages),
        holders=Counter(chain.from_iterable(page.sketch.layout for page in site.pages if packed)),
        listings={p.url for p in site.pages if p.kind == "listing" and p.url not in was_content},
        come_or_gone=(come.keys() - origins.keys()).union(removed),
        addresses=redirects | {was: now for now, was in origins.items()},
        history=history,
        amounts=amounts_on(reader, {**old, **versions}),
        omit=run.settings.omit,
    )
    lost = chain.from_iterable(reader.parses([gone[url] for url in removed[:MAX_DESCRIBED]]))
    texts = {p.url: (old_rules.learnt.main_blocks(p), p.language) for p in lost if p.blocks}
    sees_more = not redrawn.isdisjoint(old.keys() - gone.keys()) or _is_less_limited(
        before.run, run
    )
    unseen = set(come) if sees_more else _left_out(store, before.run, come)
    return replace(
        edits_in(partial(unpacked, packed), context),
        former_urls=moved,
        former_texts=texts,
        left_out=unseen | _left_out(store, run, gone),
        is_redrawn=bool(redrawn),
    )


def amounts_on(
    reader: PageReader, versions: Mapping[str, str]
) -> Callable[[str], set[float] | None]:
    """The prices on a page, in its main text or beside it. Few pages are ever asked for."""

    @cache
    def amounts(url: str) -> set[float] | None:
        if url not in versions:
            return None
        [pages] = reader.parses([versions[url]])
        return {amount for page in pages for b in page.blocks for amount, _ in prices_in(b.text)}

    return amounts


def _line_history(store: Store, last: Snapshot) -> LineHistory:
    """Crawls that found the site unchanged have kept an earlier one's history as it was."""
    if not last.line_history:
        return {}
    crawl, lines = unpack(last.line_history, tuple[int, dict[int, int]])
    idle = {run.crawl for run in runs.history(store) if run.status == "built" and run.crawl > crawl}
    return after_runs(lines, len(idle), {})


def packed_history(run: RunRecord, edits: Edits) -> bytes:
    return pack((run.crawl, edits.history)) if edits.history else b""


def _is_less_limited(last: RunRecord, run: RunRecord) -> bool:
    was, now = ((r.settings.max_pages, r.settings.max_depth) for r in (last, run))
    return bool(last.stats and last.stats.limit) and was != now


def _left_out(store: Store, run: RunRecord, urls: Collection[str]) -> set[str]:
    """Those that this run lacked by its settings, or for want of a reader."""
    skipped = skipped_pages(store, run.crawl) if urls else ()
    passed_over, settings = {p.url for p in skipped if p.code in PASSED_OVER}, run.settings
    return {
        url
        for url in urls
        if url in passed_over
        or matches(url, settings.exclude)
        or (settings.include and not matches(url, settings.include))
    }


def _redrawn_urls(reader: PageReader, before: Build, crawl: int) -> set[str]:
    """The pages that an upgrade or --render turned from bare shells into drawn ones, or back."""
    is_reread = before.snapshot.reading != reader.reading
    if is_reread or before.run.settings.render != reader.settings.render:
        return rendered_urls(reader.store, before.run.crawl) ^ rendered_urls(reader.store, crawl)
    return set()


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

"""Gathering what an export of a kept run needs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from hiersum.audit.duplicates import copies_in, near_duplicates
from hiersum.describe.hierarchy import merges
from hiersum.errors import HiersumError
from hiersum.export import FORMATS, chunks
from hiersum.export.omission import pruned, without_omitted
from hiersum.export.publication import Publication
from hiersum.language.sentences import split_sentences, stands_alone
from hiersum.model.content import Content
from hiersum.model.tree import Merge, Topic
from hiersum.options import Settings
from hiersum.pipeline.audit import audit
from hiersum.pipeline.report import with_report
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import PageReader, Rules
from hiersum.pipeline.units import topic_units
from hiersum.store.audit import statuses
from hiersum.store.changes import stored_changes
from hiersum.store.content import skipped_pages
from hiersum.store.runs import history
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import (
    find_run,
    find_topic,
    load_snapshot,
    load_state,
    load_tree,
    tree_of,
    tree_versions,
)

MAX_SHARING = 2
"""Pages that may have one description. More, and a slogan passes; at 1, a page 2 loses it."""


def publication_for(
    workspace: Workspace,
    format: str,
    run: int | None = None,
    topic: str | None = None,
    depth: int | None = None,
    full: bool = False,
    rules: Rules | None = None,
) -> Publication:
    """A kept run's tree, or a part of it. Its pages are only read if the format needs them.

    It lacks the pages that are omitted today, unless it is made again by the `rules` of its time.
    """
    store, record = workspace.store, find_run(workspace, run)
    snapshot = load_snapshot(workspace, record)
    if not rules and (later := {*workspace.settings.omit} - {*record.settings.omit}):
        settings = structs.replace(record.settings, omit=(*record.settings.omit, *sorted(later)))
        root, unplaced = pruned(snapshot.root, snapshot.unplaced, settings.omit)
        record = replace(record, settings=settings)
        snapshot = structs.replace(snapshot, root=root, unplaced=unplaced)
    tree = tree_of(record, snapshot)
    root = tree.root if topic is None else find_topic(tree, topic)
    shown = root if depth is None else _cut(root, depth)
    publication = Publication(
        replace(tree, root=shown, unplaced=tree.unplaced if root is tree.root else ()),
        stored_changes(store, 1, until=record.id)[0],
        skipped_pages(store, record.crawl),
    )
    if format == "html":
        return with_report(workspace, record, publication, snapshot=snapshot)
    omit = () if format == "json" else record.settings.omit
    if not (needs := {*FORMATS[format].needs, *["merges"] * full}):
        return without_omitted(publication, omit)

    site = PageReader(store, record.settings).site(record.crawl, rules)
    publication = replace(publication, pages=site.by_url, whole=site.whole, graph=site.graph)
    if "notes" in needs:
        publication = replace(publication, notes=_notes_on(site))
    if "audit" in needs:
        near = near_duplicates(site.by_url, snapshot.copies)
        publication = replace(
            publication,
            duplicates=copies_in(publication.skipped) | near,
            audit=audit(store, record, site, snapshot, in_full=True),
            statuses=statuses(store, record.crawl),
        )
    if "merges" in needs:
        # As with its outline, a topic's merges are those of the pages that it had before the cut.
        ids = {kept.id for kept in shown.walk()}
        uncut = (old for old in root.walk() if old.id in ids)
        publication = replace(
            publication, merges={old.id: _merges_of(old, site, record.settings) for old in uncut}
        )
    return without_omitted(publication, omit)


def chunks_since(
    workspace: Workspace, since: int, now: Publication, is_whole: bool
) -> Iterator[str]:
    """What turns an export of an earlier run into this one, of the site or of the same topic."""
    topic, rules = None if is_whole else now.tree.root.id, _rules_of(workspace, since)
    if topic and topic not in {old.id for old in load_tree(workspace, since)[1].root.walk()}:
        return chunks.render(now)
    before = publication_for(workspace, "chunks", since, topic, rules=rules)
    return chunks.render_since(now, chunks.records(before))


def _rules_of(workspace: Workspace, id: int) -> Rules:
    """Those that a run read its pages by. Only the latest are kept, so others are learnt again."""
    store, run = workspace.store, find_run(workspace, id)
    key, reader = load_state(store, run).rules, PageReader(store, run.settings)
    if (rules := reader.last_rules()) and rules.key == key:
        return rules
    built = (each for each in history(store) if each.status == "built")
    first = next(each for each in built if load_state(store, each).rules == key)
    if (rules := reader.learn(list(tree_versions(store, first).values()))).key == key:
        return rules
    raise HiersumError(
        f"The chunks of run {id} cannot be made again, after an upgrade or --keep; "
        "export them all, without --since."
    )


def _merges_of(topic: Topic, site: Site, settings: Settings) -> list[Merge]:
    units = topic_units([page.url for page in topic.pages], site, settings.units)
    return merges(units, settings.linkage)


def _notes_on(site: Site) -> dict[str, str]:
    """A description that many pages share is the site's, and says nothing of any one of them."""
    written = {page.url: page.metadata.description or "" for page in site.pages}
    uses = Counter(written.values())
    own = {url: text for url, text in written.items() if text and uses[text] <= MAX_SHARING}
    return own | {page.url: _lead(page) for page in site.whole(u for u in written if u not in own)}


def _lead(page: Content) -> str:
    """The first sentence that opens a paragraph and can stand alone."""
    openings = (first for text in page.prose for first in split_sentences(text, page.language)[:1])
    return next(filter(stands_alone, openings), "")


def _cut(topic: Topic, depth: int) -> Topic:
    """The top levels of a tree. The pages of the topics cut off move up, so none is lost."""
    if depth:
        return replace(topic, children=tuple(_cut(child, depth - 1) for child in topic.children))
    pages = tuple(page for below in topic.walk() for page in below.pages)
    return replace(topic, pages=pages, children=())

"""What changed between two runs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hiersum.model.changes import Changes, PageChanges, TopicNews
from hiersum.model.tree import Quote
from hiersum.pipeline.stored import stored_parses
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord, stored_changes
from hiersum.summary.extract import extract
from hiersum.text.extraction.edits import Edit, edit_between
from hiersum.text.extraction.template import Template
from hiersum.topics.difference import page_changes, places, topic_changes
from hiersum.urls import host_of
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import Snapshot, find_run, load_snapshot, tree_versions

KINDS = ("added", "removed", "edited")
NEWS_SENTENCES = 3
NEWS_PAGES = 30


@dataclass(frozen=True)
class Edition:
    """A tree, and the version of each page that it was built from."""

    snapshot: Snapshot
    versions: Mapping[str, str]

    @classmethod
    def of(cls, workspace: Workspace, run: RunRecord) -> "Edition":
        return cls(load_snapshot(workspace, run), tree_versions(workspace.store, run))


def changes_since(workspace: Workspace, since: int | None) -> Changes:
    """From run `since`, or else the run before the latest, to the latest."""
    latest = find_run(workspace)
    [changes] = stored_changes(workspace.store, 1, until=latest.id)
    if since in (None, changes.since):
        return changes
    before, after = Edition.of(workspace, find_run(workspace, since)), Edition.of(workspace, latest)
    edits = edits_between(workspace.store, before, after.versions, after.snapshot.templates)
    return changes_between(before, after, edits, replace(changes, since=since))


def edits_between(
    store: Store, before: Edition, versions: Mapping[str, str], templates: Mapping[str, Template]
) -> dict[str, Edit]:
    """The new text of each page that was added or edited."""
    touched = [url for url, version in versions.items() if version != before.versions.get(url)]
    olds = stored_parses(store, [before.versions[url] for url in touched if url in before.versions])
    edits, site = {}, {*before.versions, *versions}
    parses = stored_parses(store, [versions[url] for url in touched])
    for url, new in zip(touched, parses, strict=True):
        host = host_of(url)
        # With both templates, a block that has only just become common, or rare, is no edit.
        template = templates.get(host, Template()) | before.snapshot.templates.get(host, Template())
        old = next(olds) if url in before.versions else None
        if edit := edit_between(old, new, template, site):
            edits[url] = edit
    # A sentence that only moved, as a post does down a blog's pages, is no news.
    moved = frozenset().union(*(edit.dropped for edit in edits.values()))
    return {
        url: replace(edit, news=tuple(s for s in edit.news if hash(s.text) not in moved))
        for url, edit in edits.items()
    }


def changes_between(
    before: Edition | None, after: Edition, edits: Mapping[str, Edit], heading: Changes
) -> Changes:
    new = after.snapshot
    old = before.snapshot if before else None
    old_places = places(old.root, old.unplaced) if old else {}
    pages = page_changes(old_places, places(new.root, new.unplaced), edits.keys())
    topics = topic_changes(old.root if old else None, new.root, pages.moved)
    if old:
        topics = replace(topics, changed=tuple(news(pages, edits, old, new)))
    return replace(heading, pages=pages, topics=topics)


def news(
    pages: PageChanges, edits: Mapping[str, Edit], old: Snapshot, new: Snapshot
) -> Iterator[TopicNews]:
    urls: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for kind in KINDS:
        for page in getattr(pages, kind):
            urls[page.topic or page.former_topic][kind].append(page.url)
    names = {topic.id: topic.name for tree in (old, new) for topic in tree.root.walk()}
    for topic, name in names.items():
        if changed := urls.get(topic):
            added, removed, edited = (tuple(changed[kind]) for kind in KINDS)
            written = [edits[url] for url in added + edited if url in edits]
            yield TopicNews(topic, name, added, removed, edited, summary_of(written))


def summary_of(edits: Sequence[Edit]) -> tuple[Quote, ...]:
    fresh = [sentence for edit in edits[:NEWS_PAGES] for sentence in edit.news]
    best = extract([s for s in fresh if s.stands_alone] or fresh, NEWS_SENTENCES)
    return tuple(Quote(sentence.text, sentence.url) for sentence in best)

"""What changed between two runs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hiersum.model.changes import Changes, PageChanges, TopicNews
from hiersum.model.tree import Quote
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import PageReader, Rules
from hiersum.store.changes import stored_changes
from hiersum.store.runs import RunRecord
from hiersum.summary.extract import extract
from hiersum.text.extraction.edits import Edit, edit_between
from hiersum.topics.difference import page_changes, places, topic_changes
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


@dataclass(frozen=True)
class Edits:
    """What became of the pages whose bytes changed. It is known before the new tree is."""

    pages: Mapping[str, Edit]
    former_urls: Mapping[str, str]
    """For each page at a new address, its old one."""

    @property
    def rewritten(self) -> set[str]:
        return {url for url, edit in self.pages.items() if edit.is_rewrite}


def changes_since(workspace: Workspace, since: int | None) -> Changes:
    """From run `since`, or else the run before the latest, to the latest."""
    latest = find_run(workspace)
    [changes] = stored_changes(workspace.store, 1, until=latest.id)
    if since in (None, changes.since):
        return changes
    before, after = Edition.of(workspace, find_run(workspace, since)), Edition.of(workspace, latest)
    reader = PageReader(workspace.store, latest.settings)
    rules = reader.last_rules() or reader.learn(list(after.versions.values()))
    edits = edits_between(reader, before, after.versions, rules)
    return changes_between(before, after, edits, replace(changes, since=since))


def edits_between(
    reader: PageReader, before: Edition, versions: Mapping[str, str], rules: Rules
) -> Edits:
    """The new text of each page that was added or edited. Both sides are read in today's way."""
    touched = [url for url, version in versions.items() if version != before.versions.get(url)]
    olds = reader.parses([before.versions[url] for url in touched if url in before.versions])
    edits, site = {}, {*before.versions, *versions}
    former = (reader.last_rules() or rules).learnt
    for url, parts in zip(touched, reader.parses([versions[url] for url in touched]), strict=True):
        old = {page.url: page for page in next(olds)} if url in before.versions else {}
        for new in parts:
            # With both templates, a block that has only just become common, or rare, is no edit.
            template = rules.learnt.template(new) | former.template(new)
            if edit := edit_between(old.get(new.url), new, template, site):
                edits[new.url] = edit
    # A sentence that only moved, as a post does down a blog's pages, is no news.
    moved = frozenset().union(*(edit.dropped for edit in edits.values()))
    pages = {
        url: replace(edit, news=tuple(s for s in edit.news if hash(s.text) not in moved))
        for url, edit in edits.items()
    }
    return Edits(pages, {})


def changes_between(
    before: Edition | None, after: Edition, edits: Edits, heading: Changes, site: Site | None = None
) -> Changes:
    new = after.snapshot
    old = before.snapshot if before else None
    old_places = places(old.root, old.unplaced) if old else {}
    pages = page_changes(old_places, places(new.root, new.unplaced), edits.pages.keys())
    topics = topic_changes(old.root if old else None, new.root, pages.moved)
    if old:
        topics = replace(topics, changed=tuple(news(pages, edits.pages, old, new)))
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

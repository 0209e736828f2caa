"""From a site's pages, and its last tree if it has one, to its tree of groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.topics.context import context_of
from hiersum.topics.corpus import Corpus
from hiersum.topics.fused import rebuilt, updated
from hiersum.topics.graph import LinkGraph
from hiersum.topics.identity import identify
from hiersum.topics.order import by_authors, by_default
from hiersum.topics.past import Past
from hiersum.topics.pins import pin

__all__ = ["Arrangement", "Past", "arrange"]


@dataclass(frozen=True)
class Arrangement:
    root: Group
    next_id: int
    churn: dict[str, int]
    copies: frozenset[str]
    """Near-duplicates, which another page stands for."""
    categories: Mapping[str, Set[str]] = field(default_factory=dict)
    """The authors' words for subjects, each with its pages, whether or not it is a topic."""
    notes: tuple[str, ...] = ()


def arrange(
    pages: Sequence[Content], graph: LinkGraph, settings: Settings, past: Past, executor: Executor
) -> Arrangement:
    """The tree is of content and hubs, and of whatever the user has pinned."""
    wanted = [page for page in pages if page.kind in ("content", "hub") or page.url in settings.pin]
    corpus = Corpus(wanted or pages, graph, executor)
    churn: Mapping[str, int] = {}
    notes: tuple[str, ...] = ()
    if settings.method == "paper":
        root, notes = _by_the_paper(corpus, settings)
    elif past.root and past.binding:
        root, churn = updated(past.root, corpus, settings, past)
    else:
        root = rebuilt(corpus, settings, past)
    next_id, has_new_topics = past.next_id, not all(group.id for group in root.walk())
    if has_new_topics:
        old = past.root and past.root.restricted(corpus.urls - past.rewritten)
        next_id = identify(root, old, next_id)
    if settings.method == "paper":
        root.pages += sorted((corpus.urls & settings.pin.keys()).difference(root.urls))
        pin(root, settings.pin)
        by_default(root, None)
    lasting = {group.id: churn[group.id] for group in root.walk() if churn.get(group.id)}
    categories: dict[str, set[str]] = defaultdict(set)
    for category in corpus.categories if has_new_topics or not past.partial else ():
        categories[category.name] |= category.pages
    return Arrangement(root, next_id, lasting, _copies(corpus, past), dict(categories), notes)


def _copies(corpus: Corpus, past: Past) -> frozenset[str]:
    if not (past.partial and past.root):
        return frozenset(corpus.originals)
    new = corpus.urls.difference(past.root.urls) | (corpus.urls & past.rewritten)
    found = context_of(new, corpus).originals.items() if new else ()
    return (corpus.urls & past.copies) - new | {u for u, first in found if new & {u, first}}


def _by_the_paper(corpus: Corpus, settings: Settings) -> tuple[Group, tuple[str, ...]]:
    from hiersum.topics.paper import combination_clustering  # SciPy's clustering is slow to import.

    thresholds = settings.link_threshold, settings.text_threshold
    found = combination_clustering(corpus.pages, corpus.graph, *thresholds)
    root, notes = Group(children=list(map(Group, found.clusters))), found.notes
    if not found.clusters:
        root, notes = Group(found.discarded), (*notes, "No cluster survived.")
    elif len(found.clusters) == 1:
        root = root.children[0]
    for group in root.walk():
        by_default(group, corpus.affinity)
    by_authors(root, corpus)
    return root, notes

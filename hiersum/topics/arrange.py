"""From a site's pages, and its last tree if it has one, to its tree of groups."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from hiersum.model.content import Content
from hiersum.model.group import ROOT_ID, Group
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.topics.absence import absences_after, carried_on
from hiersum.topics.context import context_of
from hiersum.topics.continuity import recall_heads
from hiersum.topics.corpus import Corpus
from hiersum.topics.corrections import corrected, effects, pinned_pages
from hiersum.topics.fused import rebuilt, updated
from hiersum.topics.graph import LinkGraph
from hiersum.topics.identity import give_new_ids, inherit_ids, keep_topics
from hiersum.topics.order import by_authors, by_default
from hiersum.topics.past import Memory, Past, nodes_in
from hiersum.topics.pruning import NameTest

__all__ = ["Arrangement", "Past", "arrange"]


@dataclass(frozen=True)
class Arrangement:
    root: Group
    next_id: int
    churn: dict[str, int]
    copies: frozenset[str]
    """Near-duplicates, which another page stands for."""
    notes: tuple[str, ...] = ()
    memory: Memory = field(default_factory=Memory)
    corrected: tuple[str, ...] = ()
    """The pages and topics that differ from before only by a correction or its undoing."""


def arrange(
    pages: Sequence[Content],
    graph: LinkGraph,
    settings: Settings,
    past: Past,
    executor: Executor,
    can_name: NameTest = lambda *_: True,
) -> Arrangement:
    """The tree is of content and hubs, and of whatever the user has pinned."""
    corpus = Corpus([p for p in pages if p.kind in ("content", "hub")] or pages, graph, executor)
    churn: Mapping[str, int] = {}
    notes: tuple[str, ...] = ()
    if settings.method == "paper":
        own, notes = _by_the_paper(corpus, settings)
    elif past.root and past.binding:
        own, churn = updated(past.root, corpus, past, can_name)
    else:
        own = rebuilt(corpus, can_name)
    has_new_topics, named = not all(group.id for group in own.walk()), settings.named_topics

    own.id, followers = ROOT_ID, {}
    pins = pinned_pages(settings.pin, pages)
    if past.root and (has_new_topics or named):
        old = carried_on(past.root, past.memory.absences, corpus.urls - past.rewritten)
        inherit_ids(own, old)
        for kept in keep_topics(own, old, named):
            recall_heads(kept, corpus)
        followers = _followers(own, corpus.urls.difference(old.urls), pins, corpus, settings, past)
    next_id = give_new_ids(own, past.next_id)

    absences = absences_after(past, own, corpus.urls, named)
    memory = Memory({}, absences, followers, past.memory.named)
    pins = {url: pin for url, pin in followers.items() if url in corpus.urls} | pins
    root = corrected(own, settings, pins, memory) if named else own
    changed = dict(nodes_in(own)).items() - nodes_in(root) if named else ()
    return Arrangement(
        root,
        next_id,
        {group.id: churn[group.id] for group in own.walk() if churn.get(group.id)},
        _copies(corpus, past),
        notes,
        Memory(dict(sorted(changed)), absences, followers, tuple(sorted(named))),
        effects(past, own, root),
    )


def _followers(
    root: Group,
    new: Set[str],
    pins: Mapping[str, str],
    corpus: Corpus,
    settings: Settings,
    past: Past,
) -> dict[str, str]:
    """A new page joins the closest page of its topic, also where that is in one of the user's."""
    theirs = {pin for pin, topic in settings.pin.items() if topic in settings.add}
    found = {u: pin for u, pin in past.memory.followers.items() if pin in theirs and u not in new}
    drawn = {url: pin for url, pin in {**found, **pins}.items() if pin in theirs}
    homes = [group for group in root.walk() if not drawn.keys().isdisjoint(group.own)]
    if arrivals := {url: group for group in homes for url in group.own if url in new}:
        context = context_of(arrivals.keys(), corpus) if past.partial else corpus
        for url in sorted(arrivals.keys() - pins.keys()):
            beside = sorted(context.urls.intersection(arrivals[url].own) - new)
            closeness = dict(zip(beside, context.affinity.to(url, beside), strict=True))
            if (closest := max(beside, key=closeness.__getitem__, default="")) in drawn:
                found[url] = drawn[closest]
    return found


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

"""The default method: one tree over every page, from its authors' structure, links and words."""

from collections import Counter
from collections.abc import Set

from hiersum.model.group import Group
from hiersum.topics.absence import carried_on
from hiersum.topics.affinity import Affinity
from hiersum.topics.context import context_of, sample_of
from hiersum.topics.continuity import recall_heads, start_over, turnover, unsettled
from hiersum.topics.corpus import Corpus
from hiersum.topics.identity import inherit_ids
from hiersum.topics.limits import most_topics
from hiersum.topics.order import by_authors, by_default
from hiersum.topics.past import Past
from hiersum.topics.placement import Placer
from hiersum.topics.pruning import NameTest, dissolve_nameless
from hiersum.topics.shape import shape
from hiersum.topics.skeleton import skeleton


def _fresh_tree(corpus: Corpus) -> Group:
    root = skeleton(corpus, corpus.affinity)
    shape(root, lambda _: corpus.affinity)
    return root


def rebuilt(corpus: Corpus, can_name: NameTest) -> Group:
    root = _fresh_tree(corpus)
    dissolve_nameless(root, can_name)
    for group in root.walk():
        by_default(group, corpus.affinity)
    by_authors(root, corpus)
    return root


def updated(
    old: Group, corpus: Corpus, past: Past, can_name: NameTest
) -> tuple[Group, Counter[str]]:
    """The old tree with today's pages, and its churn. Only the topics that they touch change."""

    def compare(group: Group) -> Affinity:
        return (sample_of(group, corpus) if past.partial else corpus).affinity

    heads = {group.url for group in old.walk()}  # A hub keeps its place though it is rewritten.
    root = carried_on(old, past.memory.absences, corpus.urls - (past.rewritten - heads))
    recall_heads(root, corpus)
    back, churn = set(root.urls).difference(old.urls), Counter(past.churn)
    gained: Set[str] = frozenset()
    if new := corpus.urls.difference(root.urls):
        # Documents, in a tree that never had any, are new to us, and not to the site.
        types = {corpus.page(url).is_document for url in corpus.urls.intersection(old.urls)}
        gained = {url for url in new if types and corpus.page(url).is_document not in types}
        context = context_of(new, corpus) if past.partial else corpus
        Placer(root, context, gained).place(_fresh_tree(context), root)
    before = {group.id: set(group.urls) for group in old.walk()}
    churn.update(turnover(before, root, back | gained))
    for group in list(unsettled(root, churn, _untouched_in(root, old))):
        for below in group.walk():
            del churn[below.id]
        start_over(group, corpus, None if past.partial else corpus.affinity, group is root)

    untouched = _untouched_in(root, old)
    if root not in untouched:
        shape(root, compare, untouched, over=max(0, len(before) - most_topics(old.size)))
        dissolve_nameless(root, can_name)
    for group in root.walk():
        if group not in untouched:
            by_default(group, None if past.partial or group.id else corpus.affinity)
    by_authors(root, corpus, untouched if past.partial else frozenset())
    if past.renaming:
        _recall_headings(root, corpus)
    return root, churn


def _recall_headings(root: Group, corpus: Corpus) -> None:
    """A stored tree does not say which of its names are the authors'."""
    given = skeleton(corpus, corpus.affinity)
    inherit_ids(given, root)
    by_id = {group.id: group for group in given.walk() if group.id}
    for group in root.walk():
        if twin := by_id.get(group.id):
            group.heading, group.language = twin.heading or group.heading, twin.language


def _untouched_in(root: Group, old: Group) -> set[Group]:
    """The topics that hold just what they held, at every level."""
    before = {group.id: (set(group.own), len(group.children)) for group in old.walk()}
    found: set[Group] = set()
    for group in reversed(list(root.walk())):
        is_same = before.get(group.id) == (set(group.own), len(group.children))
        if is_same and found.issuperset(group.children):
            found.add(group)
    return found

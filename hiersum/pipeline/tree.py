"""From a site's pages to a snapshot of its tree."""

import logging
from collections.abc import Set

from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.model.content import main_language
from hiersum.model.group import Group
from hiersum.model.tree import Topic, Unplaced
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.pipeline.describing import topics_of
from hiersum.pipeline.reading import Site
from hiersum.summary.describe import Describer
from hiersum.text.extraction.titles import cut_to_name, name_in
from hiersum.text.language.terms import terms
from hiersum.topics.arrange import Past, arrange
from hiersum.workspace.history import Snapshot

log = logging.getLogger(__name__)


def build_tree(
    site: Site,
    settings: Settings,
    executor: Executor,
    last: Snapshot | None = None,
    keep_shape: bool = False,
    rewritten: Set[str] = frozenset(),
) -> Snapshot:
    if not site.pages:
        raise HiersumError("No page has any text to summarize; check the sources and 'omit'.")
    if settings.pin and not last:  # Pins name topics by ids, which only a first tree can give.
        last, keep_shape = build_tree(site, replace(settings, pin={}, rename={}), executor), True
    executor.progress("Grouping", 0, 1)
    past = (
        Past(group_of(last.root), last.next_id, last.churn, rewritten, keep_shape)
        if last
        else Past()
    )
    arranged = arrange(site.pages, settings, past, executor.mapper)
    root = arranged.root
    for group in root.walk():
        group.heading = name_in(group.heading)
    root.heading = cut_to_name(site.name)
    executor.progress("Grouping", 1, 1)

    names = last.names if last and keep_shape else {}
    describer = Describer(site.pages, arranged.copies, names | settings.rename, terms)
    top, notes = topics_of(root, describer, site, settings, executor)
    shown = {topic.id: topic.name for topic in top.walk()}
    for topic in sorted(settings.rename.keys() - shown.keys()):
        log.warning("The new name of %s has no effect: the tree has no such topic.", topic)
    alone = [Unplaced(url, site.by_url[url].title, "in no cluster") for url in arranged.discarded]
    return Snapshot(
        root=top,
        unplaced=tuple(sorted(site.unplaced + alone, key=lambda page: page.url)),
        language=main_language(site.pages),
        notes=arranged.notes + notes,
        templates=site.templates,
        names={id: names.get(id, "") if id in settings.rename else shown[id] for id in shown},
        churn=arranged.churn,
        next_id=arranged.next_id,
    )


def group_of(topic: Topic) -> Group:
    pages, children = [page.url for page in topic.pages], list(map(group_of, topic.children))
    return Group(pages, children, id=topic.id, settled=True)

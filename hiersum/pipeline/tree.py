"""From a site's pages to a snapshot of its tree."""

import logging
from collections.abc import Iterator

from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.model.content import main_language
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, Unplaced, urls_in
from hiersum.model.work import Executor
from hiersum.options import Invocation, Settings
from hiersum.pipeline.describing import topics_of
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.site import Site
from hiersum.summary.describe import Describer
from hiersum.text.extraction.titles import cut_to_name, name_in
from hiersum.text.language.terms import terms
from hiersum.topics.arrange import Past, arrange
from hiersum.workspace.history import Snapshot

OUTSIDE = {"listing": Reason.LISTING, "utility": Reason.UTILITY}

log = logging.getLogger(__name__)


def build_tree(
    site: Site,
    settings: Settings,
    invocation: Invocation,
    executor: Executor,
    reuse: Reuse | None = None,
) -> Snapshot:
    if not site.pages:
        raise HiersumError(nothing_to_read(site))
    if settings.pin and not reuse:  # Pins name topics by ids, which only a first tree can give.
        plain = replace(settings, pin={}, rename={})
        reuse = Reuse(build_tree(site, plain, Invocation(), executor), keeps_shape=True)
    executor.progress("Grouping", 0, 1)
    past = reuse.past(site, settings) if reuse else Past()
    arranged = arrange(site.pages, site.graph, settings, past, executor)
    root = arranged.root
    for group in root.walk():
        group.heading = name_in(group.heading)
    root.heading = cut_to_name(site.name)
    executor.progress("Grouping", 1, 1)

    names = reuse.last.names if reuse and reuse.keeps_shape else {}
    describer = Describer(site.pages, arranged.copies, names | settings.rename, terms)
    kept = reuse.kept_topics(root) if reuse else {}
    top, notes = topics_of(root, describer, site, settings, executor, kept)
    shown = {topic.id: topic.name for topic in top.walk()}
    for topic in sorted(settings.rename.keys() - shown.keys()):
        log.warning("The new name of %s has no effect: the tree has no such topic.", topic)
    return Snapshot(
        root=top,
        unplaced=tuple(sorted([*site.unplaced, *outside(top, site)], key=lambda page: page.url)),
        language=main_language(site.pages),
        notes=arranged.notes + notes,
        names={id: names.get(id, "") if id in settings.rename else shown[id] for id in shown},
        churn=arranged.churn,
        next_id=arranged.next_id,
        copies=tuple(sorted(arranged.copies)),
    )


def outside(root: Topic, site: Site) -> Iterator[Unplaced]:
    placed = urls_in(root)
    for page in site.pages:
        if page.url not in placed:
            yield Unplaced.of(page.url, page.title, OUTSIDE.get(page.kind, Reason.NO_CLUSTER))


def nothing_to_read(site: Site) -> str:
    unread = (page for page in site.unplaced if page.code not in (Reason.OMITTED, Reason.NO_TEXT))
    cause = next((f" ({page.url}: {page.reason})" for page in unread), "")
    return f"No page has any text to summarize{cause}; check the sources and 'omit'."

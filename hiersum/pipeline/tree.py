"""From a site's pages to a snapshot of its tree."""

from collections.abc import Iterator

from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.model.content import main_language
from hiersum.model.reasons import Reason
from hiersum.model.tree import Topic, Unplaced, urls_in
from hiersum.model.work import Executor
from hiersum.options import Invocation, Settings, model_of
from hiersum.pipeline.describing import namer_for, sampling_note, topics_of
from hiersum.pipeline.model_words import ModelWords
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.site import Site
from hiersum.pipeline.stages import NAMING
from hiersum.read.content.mentions import without_site_name
from hiersum.read.content.titles import cut_to_name, name_in
from hiersum.topics.arrange import Past, arrange
from hiersum.topics.corrections import with_overviews
from hiersum.workspace.history import Snapshot

OUTSIDE = {"listing": Reason.LISTING, "utility": Reason.UTILITY}


def build_tree(
    site: Site,
    settings: Settings,
    invocation: Invocation,
    executor: Executor,
    reuse: Reuse | None = None,
) -> Snapshot:
    if not site.pages:
        raise HiersumError(_nothing_to_read(site))
    last = reuse.last if reuse and reuse.keeps_shape else None
    settings = replace(settings, rename=settings.user_names)
    executor.progress("Grouping", 0, 1)
    naming, namer = NAMING.key(settings), namer_for(site, settings)
    past = reuse.past(site, naming) if reuse else Past()
    arranged = arrange(site.pages, site.graph, settings, past, executor, namer.can_name)
    language = main_language(site.pages)
    for group in arranged.root.walk():
        group.heading = name_in(without_site_name(group.heading, site.name, language))
    arranged.root.heading = cut_to_name(site.name)
    executor.progress("Grouping", 1, 1)

    names = last.names if last else {}
    if last and past.renaming:  # Our own names may improve. A model's stay, as the user's do.
        names = {id: names[id] for id in last.named_by_model if id in names}
    kept = reuse.kept_topics(arranged.root) if reuse else {}
    root = topics_of(arranged, site, settings, executor, namer, names | settings.rename, kept)
    modelled, earlier = _named_by_model(root, last), last.answers if last else {}
    model = ModelWords(model_of(settings, invocation), site.by_url, modelled, earlier)
    root = model.applied(with_overviews(root, settings.overview), executor.progress)
    shown = {topic.id: topic.name for topic in root.walk()}
    hidden = (arranged.memory.uncorrected.keys() | arranged.memory.absences.keys()) - shown.keys()
    shown |= {id: names.get(id, "") for id in sorted(hidden)}  # For when they come back.
    modelled |= hidden & {*(last.named_by_model if last else ())}
    return Snapshot(
        root=root,
        unplaced=tuple(sorted([*site.unplaced, *_outside(root, site)], key=lambda page: page.url)),
        language=language,
        notes=arranged.notes + sampling_note(root),
        names={id: names.get(id, "") if id in settings.rename else shown[id] for id in shown},
        naming=naming,
        named_by_model=tuple(sorted(modelled | model.named)),
        answers=model.answers,
        answered_by=model.answered_by,
        memory=arranged.memory,
        corrected=arranged.corrected,
        churn=arranged.churn,
        next_id=arranged.next_id,
        copies=tuple(sorted(arranged.copies)),
    )


def _named_by_model(root: Topic, last: Snapshot | None) -> set[str]:
    """A model's name lasts, unless it has come to stand beside its like."""
    old = {id: last.names.get(id) for id in last.named_by_model} if last else {}
    return {t.id for t in root.walk() if t.named_by == "user" or t.name == old.get(t.id)} & {*old}


def _outside(root: Topic, site: Site) -> Iterator[Unplaced]:
    placed = urls_in(root)
    for page in site.pages:
        if page.url not in placed:
            yield Unplaced.of(page.url, page.title, OUTSIDE.get(page.kind, Reason.NO_CLUSTER))


def _nothing_to_read(site: Site) -> str:
    unread = (page for page in site.unplaced if page.code not in (Reason.OMITTED, Reason.NO_TEXT))
    cause = next((f" ({page.url}: {page.reason})" for page in unread), "")
    return f"No page has any text to summarize{cause}; check the sources and 'omit'."

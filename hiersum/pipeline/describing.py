"""From a tree of groups to a tree of topics, with their words and outlines."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from hiersum.describe.hierarchy import outline
from hiersum.describe.labels import quotations
from hiersum.describe.languages import other_pages
from hiersum.describe.names import Namer
from hiersum.describe.overviews import overview, subjects_of
from hiersum.describe.sampling import MAX_CLUSTERED
from hiersum.language.phrases import as_titles
from hiersum.meaning import embedder
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Outline, Page, Topic
from hiersum.model.units import Mentions
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.pipeline.site import Site
from hiersum.pipeline.units import top_terms_for, units_of
from hiersum.read.content.units import TopTerms
from hiersum.topics.arrange import Arrangement
from hiersum.topics.headings import is_subject

TOPICS_PER_TASK = 8
"""Fewer, and handing out tasks costs more than doing them; more, and workers wait for the last."""


class Task(NamedTuple):
    pages: list[Content]
    top_terms: TopTerms


def namer_for(site: Site, settings: Settings) -> Namer:
    def mentions_of(url: str) -> list[Mentions]:
        """The authors' words for a page count as much as its title."""
        page = site.by_url[url]
        filed = (c.label for c in page.metadata.categories if c.url or "-" not in c.label)
        return [as_titles(filter(is_subject, filed)), page.highlights.mentions]

    languages = {page.url: page.title_language for page in site.pages}
    return Namer(mentions_of, languages, embedder(settings.embeddings), site.name)


def topics_of(
    arranged: Arrangement,
    site: Site,
    settings: Settings,
    executor: Executor,
    namer: Namer,
    names: Mapping[str, str],
    kept: Mapping[str, Topic],
) -> Topic:
    """`names` are settled already. The words and outlines of `kept` topics stand."""
    root, pages = arranged.root, site.by_url
    fresh = [group for group in root.walk() if group.id not in kept]
    outline_of = _begin_outlines(fresh, site, settings, executor)
    named = namer.names(root, names, pages) | settings.rename
    # A pin can put a listing or a utility page in the tree.
    unquoted = arranged.copies | {p.url for p in site.pages if p.kind in ("listing", "utility")}
    quoted = quotations(root, named, pages, unquoted, kept, namer.embed)

    def topic(group: Group, parent: Group | None) -> Topic:
        rest = other_pages(namer.language(group))
        parts = sorted(group.children, key=lambda child: named[child.id] == rest)
        old, children = kept.get(group.id), tuple(topic(child, group) for child in parts)
        own = tuple(_page(pages[url]) for url in group.own)
        if old and old.children == children:
            keywords, subjects = old.keywords, old.overview.subjects
        else:
            keywords = old.keywords if old else namer.keywords(group, parent)
            subjects = subjects_of(group, parent, named, namer)
        return Topic(
            id=group.id,
            name=named[group.id],
            label=quoted[group.id].label,
            summary=quoted[group.id].summary,
            keywords=keywords,
            size=group.size,
            pages=own,
            children=children,
            outline=old.outline if old else outline_of(group),
            url=group.url,
            named_by="user" if group.id in settings.rename else "hiersum",
            overview=overview(subjects, own, children, namer.language(group)),
        )

    return topic(root, None)


def _page(page: Content) -> Page:
    return Page(page.url, page.title, page.metadata.published, page.metadata.modified)


def _begin_outlines(
    groups: Sequence[Group], site: Site, settings: Settings, executor: Executor
) -> Callable[[Group], Outline | None]:
    """The result waits only for the one that is asked for, so naming goes on beside the rest."""
    tasks, work = (_task_for(group, site) for group in groups), partial(_outline_of, settings)
    done = executor.aside.each("Summarizing", work, tasks, len(groups), TOPICS_PER_TASK)
    arriving, outlines = zip(groups, done, strict=True), dict[Group, Outline | None]()

    def outline_of(group: Group) -> Outline | None:
        while group not in outlines:
            outlines.update([next(arriving)])
        return outlines[group]

    return outline_of


def _task_for(group: Group, site: Site) -> Task:
    pages = list(site.whole(sorted(group.own)))
    # Only what text units are made of need travel to a worker.
    light = [
        Content(p.url, p.title, p.language, p.packed_blocks, p.encoded_terms, p.title_terms)
        for p in pages
    ]
    return Task(light, top_terms_for(pages, site))


def _outline_of(settings: Settings, task: Task) -> Outline | None:
    return outline(units_of(task.pages, settings.units, task.top_terms), settings.linkage)


def sampling_note(root: Topic) -> tuple[str, ...]:
    large = sum(topic.outline.size > MAX_CLUSTERED for topic in root.walk() if topic.outline)
    note = f"An outline clusters at most {MAX_CLUSTERED:,} distinct units and assigns the rest"
    return (f"{note}; topics with more units: {large:,}.",) if large else ()

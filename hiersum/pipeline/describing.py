"""From a tree of groups to a tree of topics, with their words and outlines."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from hiersum.describe.describe import Describer, Description
from hiersum.describe.hierarchy import outline
from hiersum.describe.labels import quotations
from hiersum.describe.sampling import MAX_CLUSTERED
from hiersum.language.terms import terms
from hiersum.meaning import embedder
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Outline, Page, Topic
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.pipeline.site import Site
from hiersum.pipeline.units import top_terms_for, units_of
from hiersum.read.content.mentions import mentions
from hiersum.read.content.units import TopTerms
from hiersum.topics.arrange import Arrangement

TOPICS_PER_TASK = 8
"""Fewer, and handing out tasks costs more than doing them; more, and workers wait for the last."""


class Task(NamedTuple):
    pages: list[Content]
    top_terms: TopTerms


def topics_of(
    arranged: Arrangement,
    site: Site,
    settings: Settings,
    executor: Executor,
    names: Mapping[str, str],
    kept: Mapping[str, Topic],
) -> Topic:
    """`names` are settled already. The words and outlines of `kept` topics stand."""
    words = _describer(arranged, site, names, kept)
    fresh: list[Group] = []

    def tasks() -> Iterator[Task]:
        """Made on demand, so that we describe topics while the workers outline earlier ones."""
        for group in words.describe(arranged.root):
            if group.id not in kept:
                fresh.append(group)
                yield _task_for(group, site)

    count = sum(group.id not in kept for group in arranged.root.walk())
    work = partial(_outline_of, settings)
    done = list(executor.each("Summarizing", work, tasks(), count, TOPICS_PER_TASK))
    outlines = dict(zip(fresh, done, strict=True))
    named = {group.id: described.name for group, described in words.described.items()}
    embed = embedder(settings.embeddings)
    quoted = quotations(arranged.root, named, site.by_url, words.unquoted, kept, embed)

    def topic(group: Group) -> Topic:
        described = words.described[group]
        return Topic(
            id=group.id,
            name=settings.rename.get(group.id, described.name),
            label=quoted[group.id].label,
            summary=quoted[group.id].summary,
            keywords=described.keywords,
            size=group.size,
            pages=tuple(_page(site.by_url[url]) for url in group.own),
            children=tuple(map(topic, group.children)),
            outline=kept[group.id].outline if group.id in kept else outlines[group],
            url=group.url,
            named_by="user" if group.id in settings.rename else "hiersum",
        )

    return topic(arranged.root)


def _page(page: Content) -> Page:
    return Page(page.url, page.title, page.metadata.published, page.metadata.modified)


def _describer(
    arranged: Arrangement, site: Site, names: Mapping[str, str], kept: Mapping[str, Topic]
) -> Describer:
    # A pin can put a listing or a utility page in the tree.
    speechless = {page.url for page in site.pages if page.kind in ("listing", "utility")}
    return Describer(
        site.by_url,
        unquoted=arranged.copies | speechless,
        category_members=arranged.categories,
        given=names,
        kept={
            id: Description(names.get(id) or topic.name, topic.keywords)
            for id, topic in kept.items()
        },
        terms=terms,
        phrases=lambda title, language: mentions(title, "", language),
    )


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

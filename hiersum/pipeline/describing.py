"""From a tree of groups to a tree of topics, with their words and outlines."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Outline, Page, Quote, Topic
from hiersum.model.units import Sentence
from hiersum.model.work import Executor
from hiersum.options import Settings
from hiersum.pipeline.site import Site
from hiersum.pipeline.units import top_terms_for, units_of
from hiersum.summary.describe import Describer, Description
from hiersum.summary.extract import extract
from hiersum.summary.hierarchy import outline
from hiersum.summary.sampling import MAX_CLUSTERED
from hiersum.text.extraction.units import TopTerms

TOPICS_PER_TASK = 8


@dataclass(frozen=True)
class Task:
    pages: list[Content]
    top_terms: TopTerms
    pool: list[Sentence]
    length: int


@dataclass(frozen=True)
class Summaries:
    summary: tuple[Quote, ...]
    outline: Outline | None


def topics_of(
    root: Group,
    describer: Describer,
    site: Site,
    settings: Settings,
    executor: Executor,
    kept: Mapping[str, Topic],
) -> tuple[Topic, tuple[str, ...]]:
    """The tree, and notes on how it was made. The words and outlines of `kept` topics stand."""
    words: dict[Group, Description] = {}

    def tasks() -> Iterator[Task]:
        """Made on demand, so that we name topics while the workers summarize earlier ones."""
        for group, described in describer.describe(root):
            words[group] = described
            yield task_for(group, described, site)

    work = partial(summarize, settings)
    done = list(
        executor.each("Summarizing", work, tasks(), len(list(root.walk())), TOPICS_PER_TASK)
    )
    summaries = dict(zip(words, done, strict=True))

    def topic(group: Group) -> Topic:
        described = words[group]
        return Topic(
            id=group.id,
            name=settings.rename.get(group.id, described.name),
            label=Quote(described.label.text, described.label.url),
            summary=summaries[group].summary,
            keywords=described.keywords,
            size=group.size,
            pages=tuple(Page(url, site.by_url[url].title) for url in group.own),
            children=tuple(map(topic, group.children)),
            outline=summaries[group].outline,
            url=group.url,
            named_by="user" if group.id in settings.rename else "hiersum",
        )

    return topic(root), sampling_note(done)


def task_for(group: Group, described: Description, site: Site) -> Task:
    pages = list(site.whole(sorted(group.own)))
    # Only what text units are made of need travel to a worker.
    light = [
        Content(p.url, p.title, p.language, p.packed_blocks, p.terms, p.title_terms) for p in pages
    ]
    length = min(4, max(len(group.children), 3 if group.size > 3 else 2))
    return Task(light, top_terms_for(pages, site), described.pool, length)


def summarize(settings: Settings, task: Task) -> Summaries:
    sentences = extract(task.pool, task.length) or task.pool[:1]
    units = units_of(task.pages, settings.units, task.top_terms)
    quotes = tuple(Quote(sentence.text, sentence.url) for sentence in sentences)
    return Summaries(quotes, outline(units, settings.linkage))


def sampling_note(summaries: Iterable[Summaries]) -> tuple[str, ...]:
    large = sum(each.outline.size > MAX_CLUSTERED for each in summaries if each.outline)
    note = f"An outline clusters at most {MAX_CLUSTERED:,} distinct units and assigns the rest"
    return (f"{note}; topics with more units: {large:,}.",) if large else ()

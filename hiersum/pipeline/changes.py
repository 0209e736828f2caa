"""What a run changed: its pages and topics, with what matters most first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from hiersum.changes.diffs import MAX_QUOTES, size_of
from hiersum.changes.edits import Edits
from hiersum.changes.pages import MAX_DESCRIBED, described
from hiersum.changes.records import SUMMARY_SENTENCES, Changes, PageChange, PageChanges, TopicNews
from hiersum.changes.scope import without
from hiersum.changes.trees import Edition, tree_changes, with_diffs
from hiersum.describe.extract import extract
from hiersum.language.sentences import MAX_QUOTE, sentences
from hiersum.model.content import Content
from hiersum.model.tree import Quote
from hiersum.model.units import Sentence
from hiersum.pipeline.edits import Build
from hiersum.pipeline.site import Site

IMPORTANCE_POWER = 0.5
"""At 1, a comma on the home page outranks a new chapter; at 0, the pricing page is any page."""
REMOVAL_SIZE = 8
"""A removed page weighs as much as 2**8 characters of new text: between a line and a page."""
CHARACTERS_PER_WORD = 6
"""To size a new page from its count of words, without loading it."""
SUMMARIZED_PAGES = 15
"""A summary draws on so many of a topic's new pages, and of its edited ones, the weightiest."""


def changes_between(
    last: Build | None, build: Build, edits: Edits, heading: Changes, site: Site
) -> Changes:
    before, after = _edition_of(last) if last else None, _edition_of(build)
    pages, topics = tree_changes(before, after, edits)
    if before is None:
        return replace(heading, pages=pages, topics=topics)
    weight = _weigher(edits, site)
    pages = with_diffs(pages, edits, before.places if before.reading == after.reading else {})
    pages = PageChanges(
        *(tuple(sorted(kind, key=weight, reverse=True)) for kind in vars(pages).values())
    )
    pages = replace(pages, added=tuple(_described(pages.added, site)))
    names = {topic.id: topic.name for root in (before.root, after.root) for topic in root.walk()}
    topics = replace(topics, changed=tuple(_topic_news(pages, edits, names, site, weight)))
    found = replace(
        heading, pages=pages, topics=topics, shared=edits.shared, set_aside=edits.set_aside
    )
    return without(found, after.omit)


def _edition_of(build: Build) -> Edition:
    tree, omit = build.snapshot, build.run.settings.omit
    return Edition(tree.root, tree.unplaced, build.versions, tree.reading, omit, tree.corrected)


def _weigher(edits: Edits, site: Site) -> Callable[[PageChange], float]:
    """The size of a change, times the importance of its page, which is 1 for an average one."""
    relocated = {*edits.former_urls, *edits.former_urls.values()}

    def weight(page: PageChange) -> float:
        content = site.by_url.get(page.url)
        if page.url in edits.pages:
            size = edits.pages[page.url].size
        elif page.url in relocated or bool(page.topic) == bool(page.former_topic):
            return 0  # It has only moved, or stands outside the tree.
        else:
            size = size_of(CHARACTERS_PER_WORD * content.words) if content else REMOVAL_SIZE
        importance = site.graph.importance[page.url] * len(site.pages) if content else 1
        return float(size * importance**IMPORTANCE_POWER)

    return weight


def _described(added: Sequence[PageChange], site: Site) -> Iterator[PageChange]:
    new = [p.url for p in added if not (p.former_url or p.bookkeeping) and p.url in site.by_url]
    whole = {content.url: content for content in site.whole(new[:MAX_DESCRIBED])}
    for page in added:
        if content := whole.get(page.url):
            summary = tuple(lead.text for lead in content.leads[:SUMMARY_SENTENCES])
            yield described(replace(page, summary=summary), content.blocks, content.language)
        else:
            yield page


def _topic_news(
    pages: PageChanges,
    edits: Edits,
    names: Mapping[str, str],
    site: Site,
    weight: Callable[[PageChange], float],
) -> Iterator[TopicNews]:
    """Each changed topic's pages, and a summary of their new text. The weightiest comes first."""
    grouped: dict[str, tuple[list[PageChange], ...]] = defaultdict(lambda: ([], [], []))
    for kind, found in enumerate((pages.added, pages.removed, pages.edited)):
        for page in found:
            if topic := page.topic or page.former_topic:
                grouped[topic][kind].append(page)
    # A sentence that only came over from another page is no news.
    said = {entry.was for edit in edits.pages.values() for entry in edit.diff if entry.was}
    weights = {id: max(weight(kind[0]) for kind in grouped[id] if kind) for id in grouped}
    for id in sorted(grouped, key=weights.__getitem__, reverse=True):
        added, removed, edited = (tuple(page.url for page in kind) for kind in grouped[id])
        new = [page.url for page in grouped[id][0] if page.summary][:SUMMARIZED_PAGES]
        written = [url for url in edited + added if url in edits.pages and url in site.by_url]
        opening = (sentence for page in site.whole(new) for sentence in _opening_of(page))
        changed = (
            sentence
            for url in written[:SUMMARIZED_PAGES]
            for sentence in sentences(edits.pages[url].quotable, url, site.by_url[url].language)
        )
        summary = _summary_of(*([s for s in x if s.text not in said] for x in (changed, opening)))
        yield TopicNews(id, names[id], added, removed, edited, summary)


def _opening_of(page: Content) -> Iterable[Sentence]:
    found = sentences(page.prose or [block.text for block in page.blocks], page.url, page.language)
    return islice((sentence for sentence in found if len(sentence.text) <= MAX_QUOTE), MAX_QUOTES)


def _summary_of(edited: Sequence[Sentence], added: Sequence[Sentence]) -> tuple[Quote, ...]:
    """Edits and new pages each get a sentence, where there are both."""
    edits, pages = (
        extract([s for s in side if s.stands_alone] or side, SUMMARY_SENTENCES)
        for side in (edited, added)
    )
    pages = pages[: SUMMARY_SENTENCES - bool(edits)]
    return tuple(Quote(s.text, s.url) for s in [*edits[: SUMMARY_SENTENCES - len(pages)], *pages])

"""Each changed topic's pages, and a summary of their new text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from hiersum.changes.diffs import MAX_NEWS, Edit
from hiersum.changes.records import SUMMARY_SENTENCES, PageChange, PageChanges, TopicNews
from hiersum.describe.extract import extract
from hiersum.language.sentences import MAX_QUOTE, sentences
from hiersum.model.content import Content
from hiersum.model.tree import Quote
from hiersum.model.units import Sentence
from hiersum.pipeline.site import Site

KINDS = ("added", "removed", "edited")
NEWS_PAGES = 15
"""A summary draws on so many of a topic's new pages, and of its edited ones, the weightiest."""


def topic_news(
    pages: PageChanges,
    edits: Mapping[str, Edit],
    names: Mapping[str, str],
    site: Site,
    weight: Callable[[PageChange], float],
) -> tuple[TopicNews, ...]:
    """The topic with the weightiest change comes first."""
    grouped: dict[str, dict[str, list[PageChange]]] = defaultdict(lambda: defaultdict(list))
    for kind in KINDS:
        for page in getattr(pages, kind):
            if topic := page.topic or page.former_topic:
                grouped[topic][kind].append(page)
    # A sentence that only came over from another page is no news.
    said = {entry.was for edit in edits.values() for entry in edit.diff if entry.was}

    def news_of(topic: str) -> TopicNews:
        added, removed, edited = (tuple(p.url for p in grouped[topic][kind]) for kind in KINDS)
        new = [p.url for p in grouped[topic]["added"] if not p.former_url and p.url in site.by_url]
        written = [url for url in edited + added if url in edits and url in site.by_url]
        opening = (s for page in site.whole(new[:NEWS_PAGES]) for s in _opening_of(page))
        changed = (
            sentence
            for url in written[:NEWS_PAGES]
            for sentence in sentences(edits[url].news, url, site.by_url[url].language)
        )
        summary = _summary_of(
            *([s for s in side if s.text not in said] for side in (changed, opening))
        )
        return TopicNews(topic, names[topic], added, removed, edited, summary)

    def topic_weight(topic: str) -> float:
        return max(weight(kind[0]) for kind in grouped[topic].values())

    return tuple(map(news_of, sorted(grouped, key=topic_weight, reverse=True)))


def _opening_of(page: Content) -> Iterable[Sentence]:
    found = sentences(page.prose or [block.text for block in page.blocks], page.url, page.language)
    return islice((sentence for sentence in found if len(sentence.text) <= MAX_QUOTE), MAX_NEWS)


def _summary_of(edited: Sequence[Sentence], added: Sequence[Sentence]) -> tuple[Quote, ...]:
    """Edits and new pages each get a sentence, where there are both."""
    edits, pages = (
        extract([s for s in side if s.stands_alone] or side, SUMMARY_SENTENCES)
        for side in (edited, added)
    )
    pages = pages[: SUMMARY_SENTENCES - bool(edits)]
    return tuple(Quote(s.text, s.url) for s in [*edits[: SUMMARY_SENTENCES - len(pages)], *pages])

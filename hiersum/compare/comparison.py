"""What each old page became and what it lost, and the topics that only one site has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from hiersum.compare.pairing import pair_pages
from hiersum.compare.records import Comparison, Page, Pair, Site, TopicName, Topics
from hiersum.language.dates import dates_in
from hiersum.language.sentences import split_sentences
from hiersum.language.terms import words
from hiersum.meaning import Embedder
from hiersum.model.tree import Topic, urls_in

MIN_KEPT = 0.5
"""Of a sentence's pairs of words, for it to be still there. Higher, and a light edit is a loss."""
MAX_LABEL, MIN_LABEL_PAGES = 30, 3
"""In characters, and the pages that have it. Longer, and a lost disclaimer goes untold."""
MIN_COVERED = 0.25
"""Of a topic's pages, for the other site to have it too. Lower, and one stray page suffices."""


def compare_sites(old: Site, new: Site, embedder: Embedder) -> Comparison:
    pairing, pairs = pair_pages(old, new, embedder), []
    labels = Counter(text for page in old.pages for text in {*page.texts} if len(text) <= MAX_LABEL)
    for page, match in zip(old.pages, pairing.matches, strict=True):
        successors = [new.pages[j] for j in match.successors]
        missing = _lost(page, successors) if successors and not page.is_listing else ()
        lost = [text for text in missing if not _is_label(text, page.language, labels)]
        candidates = [new.pages[j].url for j in match.candidates]
        pairs.append(Pair(page.url, [p.url for p in successors], match.is_sure, candidates, lost))
    taken = {url for pair in pairs for url in pair.new}
    only_old, only_new = (
        list(_own_topics(site, site.root, {site.pages[n].url for n in covered}))
        for site, covered in zip((old, new), pairing.covered, strict=True)
    )
    added = [page.url for page in new.pages if page.url not in taken]
    return Comparison(pairs, added, Topics(only_old, only_new))


def _lost(page: Page, successors: Sequence[Page]) -> Iterator[str]:
    """The runs of sentences that no successor has, or has only with other figures."""
    texts = [text for each in successors for text in (each.title, *each.texts)]
    if not (changed := set(page.texts).difference(texts)):
        return
    now = words(" ".join(texts).casefold())
    single, double = set(now), set(pairwise(now))

    def is_lost(sentence: str) -> bool:
        said = words(sentence.casefold())
        if any(word not in single for word in said if word.isdecimal() or len(said) == 1):
            return True
        return sum(pair in double for pair in pairwise(said)) < MIN_KEPT * (len(said) - 1)

    for text in filter(changed.__contains__, dict.fromkeys(page.texts)):
        runs = groupby(split_sentences(text, page.language), is_lost)
        yield from (" ".join(sentences) for lost, sentences in runs if lost)


def _is_label(text: str, language: str, pages: Counter[str]) -> bool:
    """A byline or a date's line, which one template has within its main text and another not."""
    return text in pages and (pages[text] >= MIN_LABEL_PAGES or any(dates_in(text, language)))


def _own_topics(site: Site, parent: Topic, covered: set[str]) -> Iterator[TopicName]:
    """The highest of them: those below go without saying."""
    for topic in parent.children:
        urls = urls_in(topic)
        if len(urls & covered) < MIN_COVERED * len(urls):
            yield TopicName(topic.id, site.topic_paths[topic.id])
        else:
            yield from _own_topics(site, topic, covered)

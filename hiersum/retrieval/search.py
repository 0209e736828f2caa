"""From a query to its results: spelling, words, meaning, and then each hit's passage."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol

import numpy as np

from hiersum.language.languages import stop_words
from hiersum.meaning import embedder
from hiersum.model.catalog import CatalogEntry
from hiersum.retrieval import weights
from hiersum.retrieval.hits import FoundTopic, Hit, Results
from hiersum.retrieval.index import Index
from hiersum.retrieval.passages import cosines, embed
from hiersum.retrieval.query import parse_query
from hiersum.retrieval.ranking import Lookup
from hiersum.retrieval.snippets import place_in
from hiersum.retrieval.spelling import corrected
from hiersum.retrieval.words import fold, words

PASSAGE, PAGE, TOPIC = 1, 2, 0.3
"""What the cosines of a page's best passage, of the whole page and of its topic's pages add to its
score by words. They were fitted to questions on four sites."""
FULL_QUESTION = 4
"""Meaning counts in full from so many keywords. A shorter query is more often a name."""
VERBATIM, ENOUGH = 0.01, 10
"""What meaning counts for if the site has the query word for word; nothing, with so many hits."""
SHORTLIST = 50
"""The pages whose passages are compared. More take time; fewer miss one passage of a long page."""
RELATED = 0.3
"""The least cosine of a hit without any of the words. Lower, and nonsense finds pages too."""
SAME_MEANING = 0.5
"""A passage this near is a good match, whatever its words. Lower, and one on the subject is."""
MAX_CHARACTERS = 2000
"""Of a query, for its meaning."""


class Source(Protocol):
    """What a search reads of a stored site."""

    index: Index
    paths: dict[str, tuple[str, str]]
    """By id, the name and the path of each topic."""

    @property
    def page_topics(self) -> list[str | None]:
        """The topic of each page of the index."""

    def vocabularies(self) -> Iterable[list[str]]: ...
    def vectors(self, keys: Collection[int]) -> Mapping[int, bytes]: ...
    def pages(self, keys: Collection[int]) -> Iterable[tuple[CatalogEntry, bytes]]:
        """In this order, with their packed blocks."""


def search(source: Source, text: str, limit: int, within: Collection[str] | None) -> Results:
    """`within` are the ids of the topics to search, if not the whole site."""
    index, text = source.index, text.encode(errors="replace").decode()
    ignored = set(map(fold, stop_words(index.languages[0])))
    if not (query := parse_query(text, ignored)).words:
        return Results()
    lookup = Lookup(index, query)
    if (meant := corrected(text, lookup, source.vocabularies)) != text:
        lookup = Lookup(index, parse_query(meant, ignored))

    keys, wanted = index.pages["key"].tolist(), index.is_live
    if within is not None:
        wanted = np.array([id in within for id in source.page_topics])
    scores, passages = _scores(source, lookup, meant, lookup.narrowed(wanted), limit)
    best = sorted(scores, key=lambda page: (-scores[page], keys[page]))[:limit]

    hits = []
    texts = source.pages([keys[page] for page in best])
    for page, (entry, blocks), ends in zip(best, texts, index.line_ends(best), strict=True):
        place = place_in(lookup, page, ends, (entry, blocks), passages.get(page))
        cosine = passages[page][1].max() if page in passages else 0
        is_good = place.coverage >= weights.GOOD_COVERAGE or cosine >= SAME_MEANING
        hit = Hit(
            url=entry.url,
            title=entry.title,
            topic_id=entry.topic,
            topic_path=source.paths[entry.topic][1] if entry.topic else None,
            snippet=place.snippet,
            score=round(scores[page], 4),
            anchor=place.anchor,
            match="good" if is_good else "weak",
            passage=place.passage,
            coverage=round(float(place.coverage), 2),
        )
        hits.append(hit)
    offered = {id: named for id, named in source.paths.items() if within is None or id in within}
    found = tuple(_named_topics(lookup, offered, ignored))
    return Results(meant if meant != text else None, found, tuple(hits))


def _scores(
    source: Source, lookup: Lookup, text: str, wanted: np.ndarray, limit: int
) -> tuple[dict[int, float], dict[int, tuple[np.ndarray, np.ndarray]]]:
    """The scores of the best pages, and the first blocks and cosines of their passages."""
    index, scores, stored = lookup.index, lookup.scores(), lookup.index.pages["vectors"]
    has_words, model = scores > 0, next(iter(index.segments.values())).model
    is_verbatim = index.holders(lookup.run(lookup.query.words)).any()
    has_enough = is_verbatim and (lookup.query.literals or has_words.sum() >= ENOUGH)
    if has_enough or not (stored.any() and embedder(model).knows(index.languages[0])):
        best = _best(index, scores, wanted & has_words, limit)
        return {page: float(scores[page]) for page in best}, {}

    [vector] = embed([text[:MAX_CHARACTERS]], index.languages[:1], model)
    whole = np.zeros(len(stored))
    whole[stored != 0] = np.hstack([cosines(s.centres, vector)[1] for s in index.segments.values()])
    topics = source.page_topics
    numbers = {id: number for number, id in enumerate(dict.fromkeys([None, *topics]))}
    labels = np.array([numbers[id] for id in topics])
    means = np.bincount(labels, whole) / np.bincount(labels).clip(1)
    share = VERBATIM if is_verbatim else min(len(lookup.needs) / FULL_QUESTION, 1) ** 2
    scores += share * (PAGE * whole + TOPIC * np.where(labels, means[labels], whole))

    shortlist = _best(index, scores, wanted & (has_words | (stored != 0)), max(limit, SHORTLIST))
    rows, passages, kept = source.vectors(stored[shortlist].tolist()), {}, {}
    for page in shortlist:
        nearest = 0.0
        if content := rows.get(int(stored[page])):
            starts, near = cosines(content, vector)
            passages[page], nearest = (starts[1:], near[1:]), float(near[1:].max())
        if has_words[page] or nearest >= RELATED:
            kept[page] = float(scores[page]) + share * PASSAGE * nearest
    return kept, passages


def _best(index: Index, scores: np.ndarray, wanted: np.ndarray, count: int) -> list[int]:
    pages = np.flatnonzero(wanted)
    return list(pages[np.lexsort((index.pages["key"][pages], -scores[pages]))[:count]].tolist())


def _named_topics(
    lookup: Lookup, topics: Mapping[str, tuple[str, str]], ignored: set[str]
) -> Iterator[FoundTopic]:
    """Those whose names have all of the query's keywords, the shortest name first."""
    wanted = [lookup.forms[lookup.query.words[place]] for place in lookup.query.keywords]
    rests = {}
    for id, (name, _) in topics.items():
        if all(forms.prefix in fold(name) for forms in wanted):
            own = words(name)
            if all(any(map(forms.includes, own)) for forms in wanted):
                rests[id] = len(set(own) - ignored)
    for id in sorted(rests, key=rests.__getitem__)[: weights.MAX_TOPICS]:
        yield FoundTopic(id, topics[id][1])

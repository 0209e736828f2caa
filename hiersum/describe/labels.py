"""A label and a summary for each topic, word for word from its pages.

What a hub says of itself speaks for its topic, and so does a definition of the topic's name. Any
other label is an example: of the opening sentences of the most typical pages, the nearest to all.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import sqrt
from statistics import mode
from typing import NamedTuple
from zlib import crc32

import numpy as np

from hiersum.describe.hubs import hub_shares, is_teaser, speaking_pages
from hiersum.describe.sampling import sample
from hiersum.describe.selection import ranked
from hiersum.describe.summaries import MAX_SENTENCES, Flaws, Offer, summary
from hiersum.language.cues import cue_pattern
from hiersum.language.terms import terms
from hiersum.meaning import Embedder
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Quote, Topic
from hiersum.model.units import CJK, Sentence, is_stub
from hiersum.vectors import Floats, first_best, unit

SAMPLE, QUOTED_PAGES = 80, 6
"""Pages that stand for a topic, and the most typical of them, which offer their sentences. Fewer,
and chance decides; more cost time, and give a stray detail more chances."""
NAME, CONTRAST = 0.5, 0.5
"""How much of its name is added to a topic's centre, and how much of the site's centre is taken
off. Lower, and what every page says wins; higher, and a mere mention or a quirk does."""
HUB_BONUS, OWN_BONUS = 2.0, 3.0
"""For the hub of a part, by that part's share, and for a hub's tagline or description. Higher, and
one part speaks for the whole; lower, and a detail with more of the topic's words wins."""
MIN_QUALITY = 0.2
"""A sentence of less is an aside or has many flaws. It comes after the others, even a hub's."""
OPENING = 2
"""The paragraphs in which a page introduces its subject."""
HASHED_TERMS = 2048
"""Dimensions where terms stand in for meaning. Fewer, and unrelated words collide."""


class Quotations(NamedTuple):
    label: Quote
    summary: tuple[Quote, ...]


def quotations(
    root: Group,
    names: Mapping[str, str],
    pages: Mapping[str, Content],
    unquoted: Set[str],
    kept: Mapping[str, Topic],
    embed: Embedder,
) -> dict[str, Quotations]:
    """By topic id. `unquoted` pages give no words while a topic has others; `kept` ones stand."""
    found = {id: Quotations(topic.label, topic.summary) for id, topic in kept.items()}
    above = {part: kept[g.id].label for g in root.walk() if g.id in kept for part in g.children}
    site = _Site(root, pages, unquoted, embed)
    for group in reversed([group for group in root.walk() if group.id not in kept]):
        parts = [found[part.id].label for part in sorted(group.children, key=lambda g: -g.size)]
        offers, medoids = site.offers(group, names[group.id], parts)
        taken = {label.text for label in (*parts, above.get(group)) if label}
        best = min(offers, key=lambda offer: offer.sentence.text in taken)
        # Further down, even a hub tells details.
        speaks = best.is_own and (best.sentence.role != "text" or best.sentence.position < OPENING)
        label = best.sentence.quote()
        found[group.id] = Quotations(
            label if speaks or group.size == 1 else replace(label, example=True),
            summary(best, offers, parts, medoids, group.size),
        )
    return found


@dataclass
class _Site:
    root: Group
    pages: Mapping[str, Content]
    unquoted: Set[str]
    embed: Embedder
    centres: dict[bool, Floats] = field(default_factory=dict)
    """The whole site's, by meaning (True) and by terms (False)."""

    def __post_init__(self) -> None:
        self.leads = lru_cache(10 * SAMPLE)(lambda url: self.pages[url].leads)

    def offers(
        self, group: Group, name: str, parts: Sequence[Quote]
    ) -> tuple[list[Offer], list[str]]:
        """The sentences that could stand for a topic, best first, and a page for each subject."""
        sampled = self.sampled(group)
        language = mode(page.language for page in sampled)
        subject, by_meaning = {*terms(name, language)}, self.embed.knows(language)
        rows = self.page_vectors(sampled, by_meaning)
        centre = unit(rows.sum(axis=0))
        if group is not self.root:
            [called] = self.embed([name]) if by_meaning else _hashed([[*subject]])
            centre += NAME * called - CONTRAST * self.centre(by_meaning)

        named = [1 + _share(page.title_terms.split(), subject) for page in sampled]
        typical = [sampled[at].url for at in ranked(_scaled(rows @ centre) * named)[:QUOTED_PAGES]]
        own = [
            u for u in speaking_pages(group, name, self.pages, self.root) if u not in self.unquoted
        ]
        hubs = {u: n for u, n in hub_shares(group, self.pages).items() if u not in self.unquoted}
        largest = sorted(hubs, key=hubs.__getitem__, reverse=True)[:QUOTED_PAGES]
        medoids = [] if parts else [sampled[at].url for at in _medoids(rows, MAX_SENTENCES)]
        quoted = [part.url for part in parts[:QUOTED_PAGES]]
        urls = dict.fromkeys([*own, *largest, *quoted, *typical, *medoids])
        sentences = [sentence for url in urls for sentence in self.leads(url)]
        vectors = self.vectors(sentences, by_meaning)

        offers, favour = [], []
        for sentence, vector in zip(sentences, vectors, strict=True):
            page = self.pages[sentence.url]
            is_own = page.url in own and not is_teaser(sentence, self.pages)
            flaws = _flaws(sentence, page, language, is_own)
            speaks = is_own or _defines(sentence, subject, language)
            offers.append(Offer(sentence, flaws, speaks, vector))
            favour.append(_favour(sentence, page, subject, hubs.get(page.url, 0), is_own))
        order = ranked(_scaled(vectors @ centre) ** 2 * favour)
        return sorted((offers[at] for at in order), key=lambda o: (o.flaws, not o.is_own)), medoids

    def sampled(self, group: Group) -> list[Content]:
        urls = sorted(set(group.urls) - self.unquoted or group.urls)
        return [self.pages[urls[at]] for at in sample(len(urls), SAMPLE)]

    def centre(self, by_meaning: bool) -> Floats:
        if by_meaning not in self.centres:
            rows = self.page_vectors(self.sampled(self.root), by_meaning)
            self.centres[by_meaning] = unit(rows.sum(axis=0))
        return self.centres[by_meaning]

    def page_vectors(self, pages: Sequence[Content], by_meaning: bool) -> Floats:
        if by_meaning:
            return self.embed([f"{page.title}. {self.leads(page.url)[0].text}" for page in pages])
        return _hashed([(*page.title_terms.split(), *page.top_terms) for page in pages])

    def vectors(self, sentences: Sequence[Sentence], by_meaning: bool) -> Floats:
        if by_meaning:
            return self.embed([sentence.text for sentence in sentences])
        return _hashed([sentence.terms for sentence in sentences])


def _hashed(texts: Sequence[Sequence[str]]) -> Floats:
    """Unit rows that tell which terms each text has."""
    rows = np.zeros((len(texts), HASHED_TERMS), np.float32)
    for row, text in zip(rows, texts, strict=True):
        row[[crc32(term.encode()) % HASHED_TERMS for term in text]] = 1
    return unit(rows)


def _medoids(rows: Floats, count: int) -> Iterator[int]:
    """Each time the row that brings all the others nearest to a chosen one."""
    cosines, nearest = rows @ rows.T, np.zeros(len(rows))
    np.fill_diagonal(cosines, 0)  # Or an outlier would gain the most, by covering itself.
    for _ in range(count):
        yield (best := first_best(np.maximum(cosines, nearest).sum(axis=1)))
        nearest = np.maximum(nearest, cosines[best])
        nearest[best] = 1


def _scaled(cosines: Floats) -> Floats:
    """From a third to 1, so that a factor still counts where nothing is typical."""
    scaled: Floats = (1 + 2 * cosines.clip(min=0) / max(cosines.max(), 1e-9)) / 3
    return scaled


def _share(some: Sequence[str], subject: Set[str]) -> float:
    return sum(map(subject.__contains__, some)) / len(some) if some else 0


def _favour(
    sentence: Sentence, page: Content, subject: Set[str], heads: float, is_own: bool
) -> float:
    """In a broad topic the nearest sentence is often a stray detail, so its place counts too."""
    standing = 1 + HUB_BONUS * sqrt(heads) + _share(page.title_terms.split(), subject)
    if is_own and sentence.role != "text":
        standing *= OWN_BONUS
    elif sentence.role == "overview":  # "This chapter ..." speaks of another topic.
        standing /= 2
    # A page may open with an anecdote, which is no example of anything.
    said, title = {*sentence.terms}, page.title_terms.split()
    aptness = 1 + _share(sentence.terms[:2], subject) + _share(title, said)
    return standing * aptness * sentence.quality


def _defines(sentence: Sentence, subject: Set[str], language: str) -> bool:
    """Whether it opens with the topic's name, or the first half of that, and "is a"."""
    if not sentence.terms or sentence.terms[0] not in subject:
        return False
    verb = cue_pattern("quotes.defining", language).search(sentence.text)
    defined = {*terms(sentence.text[: verb.start()], language)} if verb else set()
    return bool(defined) and defined <= subject and len(defined) >= len(subject) / 2


def _flaws(sentence: Sentence, page: Content, language: str, is_own: bool) -> Flaws:
    # Half-translated pages mix their languages, which only the script gives away.
    is_cjk = language in ("ja", "zh")
    return Flaws(
        is_stub=is_stub(sentence.text),
        is_aside=sentence.quality < MIN_QUALITY,
        is_fragment=not (sentence.stands_alone or (is_own and sentence.role == "overview")),
        is_foreign=not CJK.search(sentence.text) if is_cjk else page.language != language,
        is_hidden=sentence.role == "description" and not is_own,
    )

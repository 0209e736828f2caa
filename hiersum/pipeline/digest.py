"""One summary of several articles: rank their sentences, and lay the extract out."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from msgspec.structs import replace

from hiersum.describe import extract, paper
from hiersum.describe.digest import Chosen, Digest, Subevent
from hiersum.describe.names import subevent_names
from hiersum.errors import HiersumError
from hiersum.language.terms import words
from hiersum.meaning import embedder
from hiersum.model.content import Content
from hiersum.model.units import Sentence
from hiersum.model.wording import counted
from hiersum.options import DigestOptions, checked
from hiersum.read.content.leads import sentences_in
from hiersum.tables.scores import read_scores
from hiersum.vectors import Floats, Indices

MAX_SENTENCES = 100_000
"""Far more than any one story has, and few enough to rank in a minute."""
LENGTH = re.compile(r"\s*(?:(\d{1,9})|(\d{1,3}(?:\.\d{1,9})?)\s*%)\s*")

logger = logging.getLogger(__name__)


def digest_of(pages: Sequence[Content], settings: DigestOptions) -> Digest:
    found, total = _candidates(pages, settings.min_words)
    judged, given_names = None, None
    if settings.scores:
        found, judged, given_names = _with_scores(found, Path(settings.scores))
    ranking = _rank(found, settings, judged)
    length = sentence_count(settings.length, total)
    chosen = list(islice(ranking.choices, length))
    if len(chosen) < length:
        logger.warning("The sources have only %s to offer.", counted(len(chosen), "sentence"))

    members = _in_story_order(found, ranking.subevents)
    groups = [[found[place] for place in places] for places in members.values()]
    names = [given_names[label] for label in members] if given_names else _named(groups, pages)
    numbers = {place: n for n, places in enumerate(members.values()) for place in places}
    chosen.sort(key=lambda place: (numbers[place], found[place].position, place))
    return Digest(
        settings.method,
        tuple(
            Chosen(
                **vars(found[at].quote()),
                score=round(float(ranking.scores[at]), 4),
                subevent=numbers[at],
            )
            for at in chosen
        ),
        tuple(
            Subevent(name, tuple(sentence.quote() for sentence in group))
            for name, group in zip(names, groups, strict=True)
        ),
    )


def digest_options(options: Mapping[str, Any]) -> DigestOptions:
    given = {key: value for key, value in options.items() if value is not None}
    settings = checked(DigestOptions, given, "digest")
    sentence_count(settings.length, 1)  # Refuse a bad length before fetching anything.
    if settings.scores and settings.method not in ("sas", "hsa", "rr"):
        raise HiersumError("Only sas, hsa and rr take people's scores; choose one as the method.")
    applies = {
        "k": settings.method != "default" and not settings.scores,
        "weights": settings.method != "default",
        "seed": settings.method == "random",
    }
    for key in given:
        if not applies.get(key, True):
            logger.warning("The option '%s' has no effect on this method.", key)
    return settings


def sentence_count(length: int | str, total: int) -> int:
    if match := LENGTH.fullmatch(str(length)):
        if match[1] and int(match[1]) > 0:
            return int(match[1])
        if match[2] and 0 < Fraction(match[2]) <= 100:
            return math.ceil(Fraction(match[2]) * total / 100)
    raise HiersumError(f"{length!r} is no length; give a count such as 5, or a share such as 10%.")


def _candidates(pages: Sequence[Content], min_words: int) -> tuple[list[Sentence], int]:
    """The sentences that are long enough, and how many there are in all."""
    every = (s for page in pages for s in sentences_in(page, page.blocks))
    read = list(islice(every, MAX_SENTENCES + 1))
    if len(read) > MAX_SENTENCES:
        raise HiersumError(f"A digest takes {MAX_SENTENCES:,} sentences at most; give fewer pages.")
    found = [sentence for sentence in read if len(words(sentence.text)) >= min_words]
    if not found:
        raise HiersumError(
            f"The sources hold no sentence of {counted(min_words, 'word')} or more;"
            " give pages of prose, or lower --min-words."
        )
    for url in sorted({page.url for page in pages} - {sentence.url for sentence in found}):
        logger.warning("%s has no sentence to quote.", url)
    return found, len(read)


def _with_scores(found: Sequence[Sentence], path: Path) -> tuple[list[Sentence], Floats, list[str]]:
    """The sentences that people scored, their mean scores by sub-event, and the sub-events."""
    scores = read_scores(path)
    matched = {sentence: rows for sentence in found if (rows := scores.rows_of(sentence.text))}
    if not matched:
        raise HiersumError(f"{path} scores no sentence of these sources; check that they match.")
    if unscored := len(found) - len(matched):
        logger.warning("Left out, having no row in %s: %s.", path, counted(unscored, "sentence"))
    if stray := len(scores.sentences) - len(set().union(*matched.values())):
        logger.warning("Not found in the sources: %s of %s.", counted(stray, "row"), path)
    judged = np.array([scores.values[rows].mean(axis=0) for rows in matched.values()])
    return list(matched), judged, scores.columns


def _rank(found: list[Sentence], settings: DigestOptions, judged: Floats | None) -> extract.Ranking:
    if settings.method == "default":
        return extract.rank(found, settings.redundancy or extract.REDUNDANCY)
    # The paper used neither stems nor stop words.
    unstemmed = [replace(s, terms=tuple(words(s.text.casefold()))) for s in found]
    return paper.rank(unstemmed, settings, judged)


def _in_story_order(found: Sequence[Sentence], subevents: Indices) -> dict[int, list[int]]:
    """The places of each sub-event's sentences. Those that pages tell early come first."""
    members = defaultdict(list)
    for place, subevent in enumerate(subevents.tolist()):
        members[subevent].append(place)

    def onset(subevent: int) -> tuple[int, float]:
        positions = [found[place].position for place in members[subevent]]
        return min(positions), mean(positions)

    return {subevent: members[subevent] for subevent in sorted(members, key=onset)}


def _named(groups: Sequence[Sequence[Sentence]], pages: Sequence[Content]) -> list[str]:
    languages = {page.url: page.language for page in pages}
    return subevent_names(groups, languages, embedder())

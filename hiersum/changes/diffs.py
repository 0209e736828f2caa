"""The diffs that are reported: their wording, their size, and where a long one is cut."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log2

from hiersum.changes.deltas import Delta
from hiersum.changes.marks import common_ends, differing
from hiersum.changes.pages import Comparison
from hiersum.changes.records import (
    BETWEEN_CELLS,
    MAX_SET_ASIDE,
    Difference,
    NoiseEntry,
    NoiseReason,
    SetAside,
    SharedChanges,
    SharedDifference,
)
from hiersum.changes.weights import most_telling
from hiersum.language.sentences import MAX_QUOTE

MAX_DIFF, MIN_DIFF, MAX_ENTRIES = 100, 3, 50_000
"""The most entries of one diff; the least that it is cut to; and, between those, of one run."""
MAX_TEXT, CONTEXT = 1000, 100
"""The most characters of a `was` or `now`, and those kept before the difference in a longer one."""
MAX_URLS = 100
"""How many of its pages a shared change names."""
MAX_QUOTES = 12
"""How many of a page's new sentences a summary may choose from."""
OFFER_SIZE = 30
"""What a new price or status adds to an edit's size, where a long page's is 15. Lower, and it
falls behind rewording on pages that are more linked to."""


@dataclass(frozen=True, slots=True)
class Edit:
    diff: tuple[Difference, ...]
    omitted: int
    former_title: str | None
    quotable: tuple[str, ...]
    """Its new sentences, those with a new price first."""
    size: float
    is_rewrite: bool
    """Whether so few of its terms remain that it may be about something else."""


def diff_length(pages: int) -> int:
    return max(MIN_DIFF, min(MAX_DIFF, MAX_ENTRIES // max(pages, 1)))


def edit_of(page: Comparison, deltas: Sequence[Delta], most: int) -> Edit:
    former_title, title = page.titles if deltas[0].form == "title" else (None, None)
    body = [delta for delta in deltas if delta.form != "title"]
    # The heading has most often changed with the title, and then tells it.
    is_told = len(body) == len(deltas) or any((d.was, d.now) == page.titles for d in body)
    diff = [] if is_told else [Difference(former_title or None, title or None)]
    kept = most_telling(list(map(_difference_of, body)), most - len(diff), page.language)
    diff += kept
    written = [d for d in sorted(body, key=lambda d: not d.offer) if d.now not in (None, d.was)]
    prose = [delta for delta in written if delta.form == "text"] or written
    texts = (d.text.replace(BETWEEN_CELLS, " ") if d.form == "row" else d.text for d in prose)
    characters = sum(max(map(len, differing(e.was, e.now))) for e in diff) * len(deltas) / len(diff)
    return Edit(
        diff=tuple(diff),
        omitted=len(body) - len(kept),
        former_title=former_title or None,
        quotable=tuple(text for text in texts if len(text) <= MAX_QUOTE)[: min(most, MAX_QUOTES)],
        size=size_of(characters) + OFFER_SIZE * any(delta.offer for delta in body),
        is_rewrite=page.is_rewrite,
    )


def size_of(characters: float) -> float:
    """A page of new text matters more than a line, but not a hundred times as much."""
    return log2(2 + characters)


def shared_of(changes: Sequence[tuple[Delta, Sequence[str]]]) -> SharedChanges:
    """Prices first, and then what most pages share."""
    ordered = sorted(changes, key=lambda change: (not change[0].offer, -len(change[1])))
    entries = tuple(
        SharedDifference(
            **vars(_difference_of(delta)),
            pages=len(urls),
            urls=tuple(urls[:: ceil(len(urls) / MAX_URLS)]),
        )
        for delta, urls in ordered[:MAX_DIFF]
    )
    return SharedChanges(entries, len(ordered) - len(entries))


class SetAsideTally:
    """It counts every difference, and keeps each distinct one once."""

    def __init__(self) -> None:
        self.counts: Counter[NoiseReason] = Counter()
        self.entries: dict[NoiseReason, dict[int, NoiseEntry]] = defaultdict(dict)

    def add(self, reason: NoiseReason, url: str, delta: Delta) -> None:
        self.counts[reason] += 1
        if len(kept := self.entries[reason]) < MAX_SET_ASIDE and delta.key not in kept:
            target = delta.targets[1] or delta.targets[0] or delta.under or None
            kept[delta.key] = NoiseEntry(url, *_texts_of(delta), target)

    def result(self) -> tuple[SetAside, ...]:
        counts = self.counts.most_common()
        return tuple(SetAside(why, n, tuple(self.entries[why].values())) for why, n in counts)


def _difference_of(delta: Delta) -> Difference:
    is_priced = delta.offer == "price"
    return Difference(
        *_texts_of(delta), context=delta.context or None, kind="" if is_priced else "text"
    )


def _texts_of(delta: Delta) -> tuple[str | None, str | None]:
    was, now = delta.was or "", delta.now or ""
    for link in delta.relinks:
        was = was.replace(link.words, f"{link.words} <{link.was}>", 1)
        now = now.replace(link.words, f"{link.words} <{link.now}>", 1)
    start = 0 if max(len(was), len(now)) <= MAX_TEXT else max(0, common_ends(was, now)[0] - CONTEXT)

    def shown(label: str, text: str) -> str | None:
        cut = (
            "…" * (start > 0)
            + text[start : start + MAX_TEXT]
            + "…" * (len(text) > start + MAX_TEXT)
        )
        return BETWEEN_CELLS.join(filter(None, (label, cut))) if text else None

    return shown(delta.labels[0], was), shown(delta.labels[1], now)

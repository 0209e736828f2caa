"""The diffs that are reported: their wording, their size, and where a long one is cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log2

from hiersum.changes.deltas import Delta
from hiersum.changes.marks import common_ends, differing
from hiersum.changes.pages import Comparison
from hiersum.changes.passages import BETWEEN_CELLS
from hiersum.changes.records import Difference, SharedChanges, SharedDifference
from hiersum.language.sentences import MAX_QUOTE

MAX_DIFF, MIN_DIFF, MAX_ENTRIES = 100, 3, 50_000
"""The most entries of one diff; the least that it is cut to; and, between those, of one run."""
MAX_TEXT, CONTEXT = 1000, 100
"""The most characters of a `was` or `now`, and those kept before the difference in a longer one."""
MAX_URLS = 100
"""How many of its pages a shared change names."""
MAX_NEWS = 12
"""How many of a page's new sentences a summary may choose from."""
OFFER_SIZE = 30
"""What a new price or status adds to an edit's size, where a long page's is 15. Lower, and it
falls behind rewording on pages that are more linked to."""


@dataclass(frozen=True, slots=True)
class Edit:
    diff: tuple[Difference, ...]
    omitted: int
    former_title: str | None
    news: tuple[str, ...]
    """New sentences that can be quoted, those with a new price first."""
    size: float
    is_rewrite: bool
    """Whether so few of its terms remain that it may be about something else."""


def diff_length(pages: int) -> int:
    return max(MIN_DIFF, min(MAX_DIFF, MAX_ENTRIES // max(pages, 1)))


def edit_of(page: Comparison, deltas: Sequence[Delta], most: int) -> Edit:
    former_title, title = page.titles if deltas[0].form == "title" else (None, None)
    body = [delta for delta in deltas if delta.form != "title"]
    offers_first = sorted(range(len(body)), key=lambda n: body[n].kind != "offer")
    # The heading has most often changed with the title, and then tells it.
    is_told = len(body) == len(deltas) or any((d.was, d.now) == page.titles for d in body)
    diff = [] if is_told else [Difference(former_title or None, title or None)]
    kept = sorted(offers_first[: most - len(diff)])
    diff += [_difference_of(body[n]) for n in kept]
    written = [body[n] for n in offers_first if body[n].now not in (None, body[n].was)]
    quotable = [delta for delta in written if delta.form == "text"] or written
    news = (d.text.replace(BETWEEN_CELLS, " ") if d.form == "row" else d.text for d in quotable)
    characters = sum(max(map(len, differing(entry))) for entry in diff) * len(deltas) / len(diff)
    return Edit(
        diff=tuple(diff),
        omitted=len(body) - len(kept),
        former_title=former_title or None,
        news=tuple(text for text in news if len(text) <= MAX_QUOTE)[: min(most, MAX_NEWS)],
        size=size_of(characters) + OFFER_SIZE * any(delta.kind == "offer" for delta in body),
        is_rewrite=page.is_rewrite,
    )


def size_of(characters: float) -> float:
    """A page of new text matters more than a line, but not a hundred times as much."""
    return log2(2 + characters)


def shared_of(changes: Sequence[tuple[Delta, Sequence[str]]]) -> SharedChanges:
    """Prices first, and then what most pages share."""
    ordered = sorted(changes, key=lambda change: (change[0].kind != "offer", -len(change[1])))
    entries = []
    for delta, urls in ordered[:MAX_DIFF]:
        told, sample = _difference_of(delta, labelled=False), urls[:: ceil(len(urls) / MAX_URLS)]
        entries.append(SharedDifference(told.was, told.now, len(urls), tuple(sample)))
    return SharedChanges(tuple(entries), len(ordered) - len(entries))


def _difference_of(delta: Delta, labelled: bool = True) -> Difference:
    was, now = delta.was or "", delta.now or ""
    for link in delta.relinks:
        was = was.replace(link.words, f"{link.words} <{link.was}>", 1)
        now = now.replace(link.words, f"{link.words} <{link.now}>", 1)
    label = delta.label + BETWEEN_CELLS if delta.label and labelled else ""
    start = 0 if max(len(was), len(now)) <= MAX_TEXT else max(0, common_ends(was, now)[0] - CONTEXT)
    return Difference(*(label + _excerpt(text, start) if text else None for text in (was, now)))


def _excerpt(text: str, start: int) -> str:
    end = start + MAX_TEXT
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))

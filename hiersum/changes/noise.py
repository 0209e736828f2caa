"""What a site varies everywhere, learnt from all its differences at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

from hiersum.changes.deltas import MAX_VALUE_WORDS, Delta
from hiersum.changes.kinds import FIGURE, is_sentence, words_in

MIN_PAGES = 4
"""On fewer pages nothing is learnt as noise, or shared. Lower, and a few real edits are lost;
higher, and a small site's counters are edits."""
MIN_VARYING = 0.5
"""A place varies by itself if it did so on this share of the pages that have it. Lower, and a
round of corrections is lost; higher, and counters that only some pages moved are edits."""
MIN_VARIANTS = 3
"""A counter changes in at least so many ways. Fewer, and one new figure on many pages is lost;
more, and counters that all rose by one are edits."""
MIN_ROTATED = 0.5
"""Where this share of a place's new texts stood there before on other pages, all are rotation.
Lower, and rewrites are lost; higher, and tips drawn from a large pool are edits."""

Sort = Literal["timestamp", "figure", "turnover", "text"]


class Noise:
    def __init__(
        self, pages: Iterable[tuple[str, Iterable[Delta]]], holders: Mapping[int, int]
    ) -> None:
        """From each page's URL and differences. `holders` counts the pages with each place."""
        self.holders = holders
        # The pages that have each change, and the pairs of a page and a change to its own text.
        self.alike: Counter[int] = Counter()
        self.owned: set[int] = set()
        # The pages that some link, entry or card speaks for.
        self.targets: set[str] = set()
        # By place: the pages with each sort of change, and the ways that each cue's figure changed.
        self.changed: Counter[tuple[Sort, int]] = Counter()
        self.variants: Counter[tuple[int, str]] = Counter()
        # By place: the texts that have left it, and those that have come to it.
        self.left: dict[int, set[int]] = defaultdict(set)
        self.come: dict[int, set[int]] = defaultdict(set)
        for url, deltas in pages:
            self.note(url, {key_of(delta): delta for delta in deltas})
        self.pools = {
            place
            for place, come in self.come.items()
            if len(come & self.left[place]) >= MIN_ROTATED * len(come)
        }

    def note(self, url: str, deltas: Mapping[int, Delta]) -> None:
        self.changed.update({(_sort_of(delta), delta.place) for delta in deltas.values()})
        for key, delta in deltas.items():
            self.targets.update(delta.targets)
            if key not in self.alike:
                self.variants.update((delta.place, cue) for cue in delta.cues)
            self.alike[key] += delta.form != "card"
            if delta.is_own:
                self.owned.add(hash((url, key)))
            for text, seen in ((delta.was, self.left), (delta.now, self.come)):
                if text and _sort_of(delta) == "text":
                    seen[delta.place].add(hash(text))

    def pages_with(self, delta: Delta) -> int:
        return self.alike[key_of(delta)]

    def is_excerpt(self, delta: Delta) -> bool:
        """Whether it stands under a link to a page that has the same change."""
        return bool(delta.under) and hash((delta.under, key_of(delta))) in self.owned

    def explains(self, delta: Delta) -> bool:
        """Whether this is only what the site keeps doing in that place. A price never is."""
        sort, place = _sort_of(delta), delta.place
        if self.changed[sort, place] < max(MIN_PAGES, MIN_VARYING * self.holders.get(place, 0)):
            return False
        if sort == "turnover":
            return self.pages_with(delta) < MIN_VARYING * self.changed[sort, place]
        if delta.kind == "offer" or delta.relinks:
            return False
        if sort == "figure":
            return any(self.variants[place, cue] >= MIN_VARIANTS for cue in delta.cues)
        if sort == "text":
            came_round = hash(delta.now) in self.left[place] or hash(delta.was) in self.come[place]
            is_drawn = came_round or (delta.fills_place and place in self.pools)
            return is_drawn and len(words_in(delta.text)) > MAX_VALUE_WORDS
        return True


def key_of(delta: Delta) -> int:
    """The same for the same change. A line that pages gain or lose may have any figures."""
    if not (delta.was and delta.now) and delta.kind == "text" and not is_sentence(delta.text):
        return hash((FIGURE.sub("0", delta.text), delta.was is None, delta.form == "title"))
    return hash((delta.was, delta.now, delta.relinks, delta.form == "title"))


def _sort_of(delta: Delta) -> Sort:
    only_queries = all(r.was.partition("?")[0] == r.now.partition("?")[0] for r in delta.relinks)
    if is_turnover(delta) or (delta.kind == "trivial" and only_queries):
        return "turnover"
    return (
        "timestamp" if delta.kind == "timestamp" else "figure" if delta.kind == "figure" else "text"
    )


def is_turnover(delta: Delta) -> bool:
    """Whether a link or an entry has come, gone or been given to another page."""
    return delta.form in ("link", "entry") and delta.targets[0] != delta.targets[1]

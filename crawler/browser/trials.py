"""Learning which kinds of page gain from a browser."""

from collections import Counter
from dataclasses import dataclass, field

from hiersum.model.frontier import Preparse

from .signs import Sign

MAX_TRIALS = {Sign.STRONG: 10, Sign.WEAK: 3, Sign.NONE: 3}
"""Pages of a kind tried in vain. Fewer judge it by its odd pages; more slow a static site."""
MAX_TRIALS_PER_ORIGIN = 30
"""The same for all kinds together, as a site may have another script for each page."""
MIN_GAIN = 40
"""Characters of new text. Less is a clock or a greeting; more would lose a short notice."""
MIN_GROWTH = 1.5
"""For a page with no sign. Lower renders a site for its consent notice; higher misses additions."""


@dataclass(frozen=True)
class Kind:
    origin: str
    scripts: frozenset[str]
    sign: Sign


@dataclass
class Trials:
    useful: set[Kind] = field(default_factory=set)
    writers: set[tuple[str, frozenset[str]]] = field(default_factory=set)
    """The origins and scripts that have added text to a page."""
    wasted: Counter[Kind | str] = field(default_factory=Counter)

    def may_try(self, kind: Kind) -> bool:
        if kind.sign is Sign.NONE and (kind.origin, kind.scripts) not in self.writers:
            return False
        is_open = self.wasted[kind.origin] < MAX_TRIALS_PER_ORIGIN
        return is_open and self.wasted[kind] < MAX_TRIALS[kind.sign]

    def learn(self, kind: Kind, served: Preparse, rendered: Preparse | None) -> bool:
        """Note how a page was rendered, if it could be, and say whether that is the better page."""
        if rendered and _gains(served, rendered, kind):
            self.useful.add(kind)
            if kind.scripts and new_text(served, rendered) >= MIN_GAIN and not rendered.redirect:
                self.writers.add((kind.origin, kind.scripts))
            return True
        if kind not in self.useful:
            self.wasted.update([kind, kind.origin])
        return False


def _gains(served: Preparse, rendered: Preparse, kind: Kind) -> bool:
    """The less a page seemed to lack, the more its scripts must add."""
    added = new_text(served, rendered)
    if kind.sign is Sign.NONE:
        return added >= MIN_GAIN and length(rendered) >= MIN_GROWTH * length(served)
    if rendered.redirect or (added and served.shell):
        return True
    new_links = any(link.startswith(kind.origin) for link in {*rendered.links} - {*served.links})
    return (new_links or added >= MIN_GAIN) and not has_shrunk(served, rendered)


def has_shrunk(before: Preparse, after: Preparse) -> bool:
    """Whether most of the text is gone, as when a script replaces a page with its error."""
    return 2 * length(after) < length(before)


def new_text(before: Preparse, after: Preparse) -> int:
    return sum(size for passage, size in after.passages.items() if passage not in before.passages)


def length(found: Preparse) -> int:
    """Of a page's longest passages."""
    return sum(found.passages.values())

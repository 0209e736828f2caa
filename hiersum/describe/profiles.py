"""What a set of pages is about, set against the pages around it.

A profile is made from a sample, and holds only the features that its pages have. So a topic costs
the same on a site of any size.
"""

from collections.abc import Sequence
from functools import cached_property
from statistics import mode

import numpy as np

from hiersum.describe.lexicon import Lexicon
from hiersum.describe.sampling import sample
from hiersum.vectors import Floats, Indices

TOPIC_SAMPLE, SITE_SAMPLE = 150, 1000
"""Pages that stand for a topic, and for the site. Fewer, and chance decides what is typical; more
slow down every update."""


class Profile:
    def __init__(
        self, lexicon: Lexicon, urls: Sequence[str], parent: "Profile | None" = None
    ) -> None:
        """Without a `parent`, it is the whole site's."""
        self.lexicon, self.parent, self.size = lexicon, parent, len(urls)
        self.site: Profile = parent.site if parent else self
        chosen = sample(len(urls), TOPIC_SAMPLE if parent else SITE_SAMPLE)
        self.entries = [lexicon.entry(urls[place]) for place in chosen]
        # Feature 0 is that of no term, so that even pages without terms give a column.
        cells = np.concatenate([[0], *(entry.features for entry in self.entries)])
        self.features, columns = np.unique(cells, return_inverse=True)
        values = np.concatenate([[0], *(entry.prominence for entry in self.entries)])
        self.sums = np.bincount(columns, values) * self.size / len(self.entries)

    @cached_property
    def language(self) -> str:
        """That of most of the titles, which names are made from."""
        return mode(entry.page.title_language for entry in self.entries)

    @cached_property
    def text_language(self) -> str:
        return mode(entry.page.language for entry in self.entries)

    def use(self, features: Indices) -> Floats:
        """Each feature's prominence, summed over all the pages."""
        return _looked_up(features, self.features, self.sums)

    def prominence(self, features: Indices) -> Floats:
        """A row for each feature, and a column for each sampled page."""
        return np.array([_looked_up(features, e.features, e.prominence) for e in self.entries]).T

    def distinctness(self, features: Indices) -> Floats:
        """How much of each feature's use, in the site and in the parent topic, falls here."""
        here = self.use(features)
        # A sample may have missed the very pages that use it.
        around = np.maximum(here, (self.parent or self).use(features))
        overall = np.maximum(around, self.site.use(features))
        shares: Floats = here / np.sqrt(around * overall).clip(min=1e-9)
        return shares

    def contrast(self, features: Indices) -> Floats:
        """From 0, if the parent's other pages use a feature as much, to 1, if they never do."""
        if not self.parent or self.parent.size <= self.size:
            return np.ones(len(features))
        here = self.use(features)
        others = (self.parent.use(features) - here) / (self.parent.size - self.size)
        shares: Floats = (1 - others * self.size / here.clip(min=1e-9)).clip(0, 1)
        return shares

    def weights(self, features: Indices) -> Floats:
        """High for features that most of these pages stress, and few others do."""
        return self.use(features) / self.size * np.sqrt(self.distinctness(features))

    def weightiest(self, count: int) -> Indices:
        common = self.features[self.sums >= self.sums.max() / 5]
        best: Indices = common[np.argsort(-self.weights(common).round(9), kind="stable")[:count]]
        return best


def _looked_up(wanted: Indices, keys: Indices, values: Floats) -> Floats:
    """The values of some of the sorted `keys`, and 0 for what is not among them."""
    if not len(keys):
        return np.zeros(len(wanted))
    places = keys.searchsorted(wanted)
    found: Floats = values.take(places, mode="clip") * (keys.take(places, mode="clip") == wanted)
    return found

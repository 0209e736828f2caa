"""A hierarchy of text units, each node labelled with its centroid unit.

Takahashi, Miura and Shioya, "Hierarchical Summarizing and Evaluating for Web Pages", section 3.2.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import isqrt

import numpy as np

from hiersum.describe.dendrogram import agglomerate, dendrogram
from hiersum.describe.sampling import nearest, sample
from hiersum.describe.selection import ranked
from hiersum.language.sentences import reads_as_prose
from hiersum.model.tree import Merge, Outline
from hiersum.model.units import Unit
from hiersum.options import Linkage
from hiersum.vectors import (
    Indices,
    Sparse,
    count_matrix,
    document_frequency,
    scale_columns,
    tf_idf,
    unit_rows,
)

MIN_FOR_ZIPF = 30
"""Among fewer units most terms stand only once, and the cut would leave nothing to compare."""
OUTLINE_WIDTHS = (5, 2)
"""The most children of an outline's root, and of each of those."""
MAX_LABEL = 240
"""Characters of a node's text in an outline. More, and one long unit fills the screen."""
Weighting = Callable[[Sparse], Sparse]


def _zipf_tf_idf(counts: Sparse) -> Sparse:
    """Unit rows of tf-idf, without the terms of only one unit or of more than half."""
    frequency, units = document_frequency(counts), counts.shape[0]
    telling = (frequency > 1) & (frequency <= units / 2)
    if units >= MIN_FOR_ZIPF and telling.any():
        counts = scale_columns(counts, telling.astype(float))
    return tf_idf(counts)


class Hierarchy:
    """The clustering of some units, of which at least one has terms.

    A leaf is a distinct unit. Its size counts its copies and, where only a sample was
    clustered, the other units that are nearest to it.
    """

    def __init__(self, units: Iterable[Unit], linkage: Linkage, weigh: Weighting = _zipf_tf_idf):
        distinct, copies = _without_copies(units)
        vectors = unit_rows(weigh(count_matrix(unit.terms for unit in distinct)[0]))
        filled = np.flatnonzero(np.diff(vectors.indptr))
        chosen = filled[sample(len(filled))]
        leaves = vectors[chosen]
        self.units: list[Unit] = [distinct[place] for place in chosen]
        self.sizes = copies[chosen]
        if len(rest := np.setdiff1d(filled, chosen, assume_unique=True)):
            np.add.at(self.sizes, nearest(vectors[rest], leaves), copies[rest])
        self.similarity = (leaves @ leaves.T).toarray()
        self.steps = agglomerate(self.similarity, linkage)
        self.tree = dendrogram(self.steps)

    def centroid(self, node: int) -> Unit:
        """The unit nearest to the node's mean, among those of prose if it has any."""
        members = np.sort(self.tree.leaves(node))
        nearness = self.similarity[np.ix_(members, members)].sum(axis=1)
        units = [self.units[int(member)] for member in members[ranked(nearness)]]
        return next((unit for unit in units if unit.prose and reads_as_prose(unit.text)), units[0])

    def facts(self, node: int) -> tuple[str, str, int, float]:
        """A node's label, that label's URL, its size and its similarity."""
        label, size = self.centroid(node), self.sizes[self.tree.leaves(node)].sum()
        return label.text, label.url, int(size), round(float(self.tree.similarity[node]), 4)

    def outline(self, node: int, widths: Sequence[int] = OUTLINE_WIDTHS) -> Outline:
        """A node over its largest branches of like size. Outliers count in the node alone."""
        text, url, size, similarity = self.facts(node)
        count = int(self.tree.count[node])
        children = []
        if widths and count > 2:
            width = max(2, min(widths[0], isqrt(count)))
            branches = self.tree.branches(node, limit=2 * count / (width + 1))
            children = [self.outline(branch, widths[1:]) for branch in branches[:width]]
            children.sort(key=lambda child: -child.size)
        return Outline(_shortened(text), url, size, similarity, tuple(children))

    def merges(self) -> list[Merge]:
        root = self.tree.root
        return [
            Merge(root - node, root - parent if node < root else None, *self.facts(node))
            for node, parent in reversed(list(enumerate(self.tree.parent.tolist())))
        ]


def hierarchy(units: Sequence[Unit], linkage: Linkage) -> Hierarchy | None:
    return Hierarchy(units, linkage) if any(unit.terms for unit in units) else None


def outline(units: Sequence[Unit], linkage: Linkage) -> Outline | None:
    """The hierarchy, collapsed to at most 16 nodes on 3 levels."""
    whole = hierarchy(units, linkage)
    return whole.outline(whole.tree.root) if whole else None


def merges(units: Sequence[Unit], linkage: Linkage) -> list[Merge]:
    """Every node of the hierarchy, parents first. The root's id is 0."""
    whole = hierarchy(units, linkage)
    return whole.merges() if whole else []


def _without_copies(units: Iterable[Unit]) -> tuple[list[Unit], Indices]:
    """The distinct units, by URL and then text, and how often each stands."""
    copies = defaultdict(list)
    for unit in sorted(units, key=lambda u: (u.url, u.text, not u.prose, len(u.terms))):
        # A list shows the words of its first item, but is no copy of it.
        copies[unit.text, len(unit.terms)].append(unit)
    return [same[0] for same in copies.values()], np.array(list(map(len, copies.values())))


def _shortened(text: str) -> str:
    """The start of a long text, up to a space or a mark between words where there is one."""
    if len(text) <= MAX_LABEL:
        return text
    end = max(text.rfind(mark, MAX_LABEL // 2, MAX_LABEL + 1) for mark in " 、。，")
    return text[: end if end > 0 else MAX_LABEL]

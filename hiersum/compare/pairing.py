"""Which new pages succeed each old one: by address and title, then by text, then by subject."""

from collections import defaultdict
from dataclasses import dataclass, field

from hiersum.compare.likeness import nearest
from hiersum.compare.overlap import Overlap
from hiersum.compare.records import Site
from hiersum.matching import best_pairs
from hiersum.meaning import Embedder

MIN_CANDIDATE = 0.03
"""The likeness from which a page is offered at all. Lower, and any page is."""
MIN_LIKENESS = 0.25
"""That from which it is a likely successor. Lower, and a deleted page has its neighbour for one."""
SURE_LIKENESS, SURE_MARGIN = 0.4, 0.15
"""That from which it is a sure one, and by how much it must lead any rival for either page."""
SURE_SHINGLES = 8
"""That two pages alone must share. Fewer, and a product is taken for the same in another size."""
MAX_CANDIDATES = 3


@dataclass
class Match:
    """What became of an old page. Pages are given by their numbers."""

    successors: list[int] = field(default_factory=list)
    is_sure: bool = False
    candidates: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Pairing:
    matches: list[Match]
    covered: tuple[set[int], set[int]]
    """The old and the new pages whose subject the other site has too."""


def pair_pages(old: Site, new: Site, embedder: Embedder) -> Pairing:
    matches = _by_text(old, new)
    taken = {j for match in matches for j in match.successors}
    unmatched = [i for i, match in enumerate(matches) if not match.is_sure]
    free = [j for j in range(len(new.pages)) if j not in taken]
    likeness = nearest(old, new, (unmatched, free), embedder) if unmatched or free else {}
    ranked = sorted(likeness, key=lambda pair: -likeness[pair])
    rivals: defaultdict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for i, j in ranked:
        if old.pages[i].is_listing == new.pages[j].is_listing:
            rivals["old", i].append((i, j))
            rivals["new", j].append((i, j))
    unpaired = {
        (i, j): likeness[i, j] for i, j in ranked if not (matches[i].successors or j in taken)
    }
    for i, j in best_pairs(unpaired, MIN_LIKENESS).items():
        others = [likeness[pair] for pair in rivals["old", i] + rivals["new", j] if pair != (i, j)]
        leads = likeness[i, j] - max(others, default=0) >= SURE_MARGIN
        address = new.address(new.pages[j].url)
        is_clear = address == old.address(old.pages[i].url) or (leads and bool(address))
        matches[i] = Match([j], is_clear and likeness[i, j] >= SURE_LIKENESS)
        taken.add(j)
    # A candidate counts for less if it is more like another page that lacks a successor.
    best = {j: likeness[i, j] for i, j in reversed(unpaired)}
    for i, j in sorted(ranked, key=lambda p: (p[1] in taken, best.get(p[1], 0) - 2 * likeness[p])):
        match = matches[i]
        has_room = not match.is_sure and len(match.candidates) < MAX_CANDIDATES
        if has_room and j not in match.successors and likeness[i, j] >= MIN_CANDIDATE:
            match.candidates.append(j)
    alike = [pair for pair in ranked if likeness[pair] >= MIN_LIKENESS]
    alike += [(i, j) for i, match in enumerate(matches) for j in match.successors]
    return Pairing(matches, ({i for i, _ in alike}, {j for _, j in alike}))


def _by_text(old: Site, new: Site) -> list[Match]:
    matches, overlap = [Match() for _ in old.pages], Overlap(old.pages, new.pages)
    addresses = {new.address(page.url): j for j, page in enumerate(new.pages)}
    for i, page in enumerate(old.pages):
        if (j := addresses.get(address := old.address(page.url))) is None:
            continue
        other = new.pages[j]
        if page.title == other.title or (page.is_listing and other.is_listing) or not address:
            overlap.claim((i, j), is_settled=True)
            matches[i] = Match([j], True)
    for i, j in overlap.pairs():
        # What a listing shows moves on to its next page, which does not succeed it.
        is_done = old.pages[i].is_listing and matches[i].successors
        if is_done or (unique := overlap.claim((i, j))) is None:
            continue
        is_sure = unique >= SURE_SHINGLES or old.pages[i].title == new.pages[j].title
        if not matches[i].successors or (is_sure and not matches[i].is_sure):
            matches[i] = Match([j], is_sure)
        elif is_sure and j not in matches[i].successors:
            matches[i].successors.append(j)
    return matches

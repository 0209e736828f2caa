"""Pairing texts by what they share, and so knowing a page again at a new address."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set

from msgspec import Struct

from hiersum.minhash import hashes, minhash
from hiersum.model.content import Block

MAX_HOLDERS = 12
"""A word in more of the texts than this suggests no pair. Higher, and pairing tends to n²."""
MIN_LIKENESS = 0.8
"""The share of its text by which a page is known under another title. Lower, and a product is
taken for the one that it replaces; higher, and a page is lost for a new paragraph."""
SAME_TITLE, REDIRECTED = 0.4, 0.8
"""What each of these adds to that share. A redirect suffices, but a likelier page wins."""


def candidates(old: Sequence[Set[Hashable]], new: Sequence[Set[Hashable]]) -> set[tuple[int, int]]:
    """The pairs of sets that have an uncommon member in common."""
    holders = defaultdict(list)
    for j, members in enumerate(new):
        for member in members:
            holders[member].append(j)
    rare = {member: found for member, found in holders.items() if len(found) <= MAX_HOLDERS}
    return {(i, j) for i, members in enumerate(old) for m in members for j in rare.get(m, ())}


def dice(a: Set[Hashable], b: Set[Hashable]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def best_pairs(scores: dict[tuple[int, int], float], least: float) -> dict[int, int]:
    """Each old item's partner, the best scores first. No item has two."""
    partners: dict[int, int] = {}
    taken = set()
    for _, i, j in sorted((-score, i, j) for (i, j), score in scores.items() if score >= least):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return partners


class Signature(Struct, frozen=True, array_like=True, gc=False):
    url: str
    title: str
    minhash: bytes


def signature(url: str, title: str, blocks: Sequence[Block]) -> Signature:
    own = [block for block in blocks if not block.shared] or blocks
    return Signature(url, title, minhash(" ".join([block.text for block in own])))


def former_urls(
    gone: Sequence[Signature], come: Sequence[Signature], redirects: Mapping[str, str]
) -> dict[str, str]:
    """For each page that has come and is one that has gone, the URL of that."""
    # When a whole site moves, this pairs nearly all its pages with no search.
    old, new = _unique(gone), _unique(come)
    found = {page.url: old[key].url for key, page in new.items() if key in old}
    known = set(found.values())
    gone, come = [p for p in gone if p.url not in known], [p for p in come if p.url not in found]
    return found | _most_alike(gone, come, redirects)


def _unique(pages: Iterable[Signature]) -> dict[tuple[str, bytes], Signature]:
    alike = defaultdict(list)
    for page in pages:
        alike[page.title, page.minhash].append(page)
    return {key: page for key, (page, *others) in alike.items() if page.minhash and not others}


def _most_alike(
    gone: Sequence[Signature], come: Sequence[Signature], redirects: Mapping[str, str]
) -> dict[str, str]:
    old, new = ([{*hashes(page.minhash)} for page in pages] for pages in (gone, come))
    scores = {(i, j): dice(old[i], new[j]) for i, j in candidates(old, new)}
    titles = Counter(page.title for page in come)
    by_title = {page.title: j for j, page in enumerate(come) if titles[page.title] == 1}
    by_url = {page.url: j for j, page in enumerate(come)}
    arrivals = Counter(redirects.get(page.url) for page in gone)
    for i, page in enumerate(gone):
        if page.title and (j := by_title.get(page.title)) is not None:
            scores[i, j] = dice(old[i], new[j]) + SAME_TITLE
        if (j := by_url.get(target := redirects.get(page.url, ""))) is not None:
            # Many pages that lead to one were given up for it, unless one of them is much like it.
            bonus = REDIRECTED if arrivals[target] == 1 else REDIRECTED / 2
            scores[i, j] = scores.get((i, j), dice(old[i], new[j])) + bonus
    return {come[j].url: gone[i].url for i, j in best_pairs(scores, MIN_LIKENESS).items()}

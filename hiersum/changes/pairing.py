"""Which sentence of a page became which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hiersum.changes.alignment import gaps
from hiersum.changes.kinds import FIGURE, is_sentence, words_in
from hiersum.changes.passages import Passage, sentences_of
from hiersum.changes.prices import changes_price
from hiersum.matching import best_pairs, candidates, dice

MIN_LIKENESS = 0.6
"""The share of words by which one sentence is another, edited. Lower, and strangers are paired;
higher, and an edit is told as one sentence removed and one added."""
SAME_GAP, SAME_SPOT = 0.2, 0.1
"""What it adds to stand between the same neighbours, and also in the same turn and markup."""


Pair = tuple[Passage | None, Passage | None]


class Unmatched(NamedTuple):
    """A sentence that the other version does not have in the same place."""

    passage: Passage
    gap: int
    turn: int
    out_of: int


def changed_pairs(old: Sequence[Passage], new: Sequence[Passage], language: str) -> list[Pair]:
    """The sentences that were changed, removed or added, in reading order."""
    was, now = _without_moved(*_unmatched(old, new, language))
    partners = best_pairs(_likeness(was, now), MIN_LIKENESS)
    origins = {j: i for i, j in partners.items()}
    order: list[tuple[tuple[int, int, int], Pair]] = [
        (
            (item.gap, item.turn, 0),
            (was[origins[j]].passage if j in origins else None, item.passage),
        )
        for j, item in enumerate(now)
    ]
    gap = turn = -1
    for i, item in enumerate(was):
        gap, turn = item.gap, turn if item.gap == gap else -1
        if i not in partners:
            order.append(((gap, turn, 1), (item.passage, None)))
        elif now[partners[i]].gap == gap:
            turn = now[partners[i]].turn
    return [pair for _, pair in sorted(order, key=lambda entry: entry[0])]


def _unmatched(
    old: Sequence[Passage], new: Sequence[Passage], language: str
) -> tuple[list[Unmatched], list[Unmatched]]:
    """Only the passages that differ are split into sentences."""
    was: list[Unmatched] = []
    now: list[Unmatched] = []
    number = 0
    for stretch in gaps([p.key for p in old], [p.key for p in new]):
        a = [sentence for n in stretch.old for sentence in sentences_of(old[n], language)]
        b = [sentence for n in stretch.new for sentence in sentences_of(new[n], language)]
        for gap in gaps([p.key for p in a], [p.key for p in b]):
            number += 1
            was += [Unmatched(a[n], number, turn, len(gap.old)) for turn, n in enumerate(gap.old)]
            now += [Unmatched(b[n], number, turn, len(gap.new)) for turn, n in enumerate(gap.new)]
    return was, now


def _without_moved(
    was: list[Unmatched], now: list[Unmatched]
) -> tuple[list[Unmatched], list[Unmatched]]:
    """A new order is no edit, but for numbered steps, and for values that have changed owners."""
    alone = {item.gap: item.passage for item in was if item.out_of == 1}
    replaced = {
        s.gap
        for s in now
        if s.out_of == 1 and s.gap in alone and _is_new_value(alone[s.gap], s.passage)
    }

    def may_move(item: Unmatched) -> bool:
        passage = item.passage
        is_ranking = bool(passage.links) and not is_sentence(passage.text)
        return item.gap not in replaced and (is_ranking or not passage.is_step)

    old, new = (Counter(s.passage.wording for s in side if may_move(s)) for side in (was, now))

    def rest(side: list[Unmatched]) -> Iterator[Unmatched]:
        moved = old & new
        for item in side:
            if may_move(item) and moved[item.passage.wording] > 0:
                moved[item.passage.wording] -= 1
            else:
                yield item

    return list(rest(was)), list(rest(now))


def _is_new_value(was: Passage, now: Passage) -> bool:
    """Whether a field of some record, such as the price or status under a name, was overwritten."""
    if was.block.kind in ("item", "heading") or was.is_row or is_sentence(was.text):
        return False
    return changes_price(was.text, now.text) or (bool(was.label) and was.label == now.label)


def _likeness(was: Sequence[Unmatched], now: Sequence[Unmatched]) -> dict[tuple[int, int], float]:
    old, new = ([{*words_in(s.passage.text)} or {""} for s in side] for side in (was, now))
    # Figures count half: they tell one row from the next, but are what most often changes.
    old_all, new_all = (
        [words.union(FIGURE.findall(s.passage.text)) for words, s in zip(*side, strict=True)]
        for side in ((old, was), (new, now))
    )
    spots = {(item.gap, item.turn): j for j, item in enumerate(now)}
    facing = {(i, spots[s.gap, s.turn]) for i, s in enumerate(was) if (s.gap, s.turn) in spots}

    def score(i: int, j: int) -> float:
        a, b = was[i], now[j]
        if a.passage.wording == b.passage.wording:
            return 0  # A step that only changed its turn is told as removed here and added there.
        alike = (dice(old[i], new[j]) + dice(old_all[i], new_all[j])) / 2
        if (i, j) not in facing or a.passage.block.place != b.passage.block.place:
            return alike + SAME_GAP * (a.gap == b.gap)
        # One for one in the same markup, "In stock" became "Sold out" with no word in common.
        return max(alike + SAME_GAP + SAME_SPOT, MIN_LIKENESS if a.out_of == b.out_of else 0)

    return {pair: score(*pair) for pair in facing | candidates(old_all, new_all)}

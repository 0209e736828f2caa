"""Which sentence of a page became which."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from hiersum.changes.alignment import gaps
from hiersum.changes.contexts import is_price_line
from hiersum.changes.marks import FIGURE, is_sentence, words_in
from hiersum.changes.passages import Passage, sentences_of
from hiersum.changes.prices import DIGIT, price_change
from hiersum.matching import best_pairs, candidates, dice

MIN_LIKENESS = 0.6
"""The share of words by which one sentence is another, edited. Lower, and strangers are paired;
higher, and an edit is told as one sentence removed and one added."""
SAME_GAP, SAME_SPOT = 0.2, 0.1
"""What it adds to stand between the same neighbours, and also in the same turn and markup."""
SAME_SECTION = 0.5
"""The share of its lines by which a section is known under a new heading. Lower, and a plan takes
over the price of the one that it replaces; higher, and a renamed plan is told as a new one."""

Pair = tuple[Passage | None, Passage | None]


class _Unmatched(NamedTuple):
    """A sentence that the other version does not have in the same place."""

    passage: Passage
    gap: int
    turn: int
    out_of: int


def changed_pairs(old: Sequence[Passage], new: Sequence[Passage], language: str) -> list[Pair]:
    """The sentences that were changed, removed or added, in reading order.

    Two with the same wording have gone to another heading or, if not, only to another turn.
    """
    _keep_lasting_groups(old, new)
    was, now = _unmatched(old, new, language)
    if not (was or now):
        return []
    renamed = _renamed_headings(old, new)
    partners, same = _moves(was, now, {p.text for p in old} & {p.text for p in new}, renamed)
    taken = {*partners.values(), *same.values()}
    rest = (
        [i for i in range(len(was)) if i not in partners and i not in same],
        [j for j in range(len(now)) if j not in taken],
    )
    scores = _likeness([was[i] for i in rest[0]], [now[j] for j in rest[1]], renamed)
    partners |= {rest[0][i]: rest[1][j] for i, j in best_pairs(scores, MIN_LIKENESS).items()}
    origins, untold = {j: was[i].passage for i, j in partners.items()}, set(same.values())
    order: list[tuple[tuple[int, int, int], Pair]] = [
        ((item.gap, item.turn, 0), (origins.get(j), item.passage))
        for j, item in enumerate(now)
        if j not in untold
    ]
    gap = turn = -1
    for i, item in enumerate(was):
        gap, turn = item.gap, turn if item.gap == gap else -1
        if i not in partners and i not in same:
            order.append(((gap, turn, 1), (item.passage, None)))
        elif i in partners and now[partners[i]].gap == gap:
            turn = now[partners[i]].turn
    return [pair for _, pair in sorted(order, key=lambda entry: entry[0])]


def _keep_lasting_groups(old: Sequence[Passage], new: Sequence[Passage]) -> None:
    """A line that kept none of its group only chanced to stand before it, as in shuffled cards."""
    uses = Counter(passage.text for passage in old)
    members = {(p.group, p.text) for p in old if p.group and uses[p.text] == 1}
    lasting = {p.group for p in new if p.outer or (p.group, p.text) in members}
    for passage in (*old, *new):
        if passage.group not in lasting:
            passage.group = ""


def _unmatched(
    old: Sequence[Passage], new: Sequence[Passage], language: str
) -> tuple[list[_Unmatched], list[_Unmatched]]:
    """Only the passages that differ are split into sentences."""
    was: list[_Unmatched] = []
    now: list[_Unmatched] = []
    number = 0
    for stretch in gaps([p.key for p in old], [p.key for p in new]):
        a = [sentence for n in stretch.old for sentence in sentences_of(old[n], language)]
        b = [sentence for n in stretch.new for sentence in sentences_of(new[n], language)]
        for gap in gaps([p.key for p in a], [p.key for p in b]):
            number += 1
            was += [_Unmatched(a[n], number, turn, len(gap.old)) for turn, n in enumerate(gap.old)]
            now += [_Unmatched(b[n], number, turn, len(gap.new)) for turn, n in enumerate(gap.new)]
    return was, now


def _renamed_headings(old: Sequence[Passage], new: Sequence[Passage]) -> dict[str, str]:
    def sections(passages: Sequence[Passage], other: Sequence[Passage]) -> dict[str, set[str]]:
        lasting, found = {"", *(passage.text for passage in other)}, dict[str, set[str]]()
        for passage in passages:
            if passage.heading not in lasting:
                found.setdefault(passage.heading, {*words_in(passage.heading)}).add(passage.text)
        return found

    gone, come = sections(old, new), sections(new, old)
    was, now = list(gone.values()), list(come.values())
    pairs = best_pairs(
        {(i, j): dice(was[i], now[j]) for i, j in candidates(was, now)}, SAME_SECTION
    )
    names = list(gone), list(come)
    return {names[0][i]: names[1][j] for i, j in pairs.items()}


def _moves(
    was: Sequence[_Unmatched],
    now: Sequence[_Unmatched],
    lasting: set[str],
    renamed: Mapping[str, str],
) -> tuple[dict[int, int], dict[int, int]]:
    """The sentences that have moved, and those that only stand under a new or reworded heading."""
    alone = {item.gap: item.passage for item in was if item.out_of == 1}
    overwritten = {
        s.gap
        for s in now
        if s.out_of == 1 and s.gap in alone and _is_field(alone[s.gap], s.passage)
    }
    old, new = (
        {n: s.passage for n, s in enumerate(x) if s.gap not in overwritten} for x in (was, now)
    )

    def matched(key: Callable[[Passage], Hashable | None]) -> dict[int, int]:
        waiting, found = defaultdict[Hashable, deque[int]](deque), {}
        for j, passage in new.items():
            waiting[key(passage)].append(j)
        for i, passage in list(old.items()):
            if (wanted := key(passage)) and waiting[wanted]:
                found[i] = waiting[wanted].popleft()
                del old[i], new[found[i]]
        return found

    # A numbered step that changes its turn is told as removed here and added there.
    moved = matched(lambda p: None if p.is_step and (is_sentence(p.text) or not p.links) else p.key)
    same = matched(
        lambda p: (
            (p.wording, renamed.get(p.heading, p.heading))
            if p.heading in renamed or p.heading in renamed.values()
            else None
        )
    )
    regrouped = matched(lambda p: (p.wording, p.heading, p.lead))
    for i, j in (regrouped | matched(lambda passage: passage.wording)).items():
        a, b = was[i].passage, now[j].passage
        stands = [name in lasting if name else i not in regrouped for name in names_of_move(a, b)]
        if a.key == b.key or (a.in_price_card and a.heading != b.heading and not all(stands)):
            continue
        is_moved = all(stands) or (any(stands) and b.is_listed and i not in regrouped)
        (moved if is_moved and not a.block.aside else same)[i] = j
    return moved, same


def names_of_move(was: Passage, now: Passage) -> tuple[str, str]:
    """The names that one text stood and stands under."""
    if was.heading != now.heading:
        return was.heading, now.heading
    return (was.lead, now.lead) if was.lead != now.lead else (was.group, now.group)


def _is_field(was: Passage, now: Passage) -> bool:
    """Whether both are one field of a record, such as the price or status under a name."""
    if was.block.marker or was.block.level or was.cells or is_sentence(was.text):
        return False
    is_named = any(names := (was.heading, was.lead)) and names == (now.heading, now.lead)
    return was.block.place == now.block.place and (
        is_named or bool(price_change(was.text, now.text))
    )


def _are_other_goods(was: Passage, now: Passage) -> bool:
    """Whether each line has a price and names what it is of, in no word of the other's."""
    if not ((was.is_listed or was.links) and is_price_line(was.text) and is_price_line(now.text)):
        return False
    old, new = ({*words_in(side.cells[0][1] if side.cells else side.text)} for side in (was, now))
    return bool(old and new) and old.isdisjoint(new)


def _likeness(
    was: Sequence[_Unmatched], now: Sequence[_Unmatched], renamed: Mapping[str, str]
) -> dict[tuple[int, int], float]:
    old, new = ([{*words_in(s.passage.text)} or {""} for s in side] for side in (was, now))
    # Figures count half: they tell one row from the next, but are what most often changes.
    old_all, new_all = (
        [words.union(FIGURE.findall(s.passage.text)) for words, s in zip(*side, strict=True)]
        for side in ((old, was), (new, now))
    )
    spots = {(item.gap, item.turn): j for j, item in enumerate(now)}
    facing = {(i, spots[s.gap, s.turn]) for i, s in enumerate(was) if (s.gap, s.turn) in spots}

    plans = {item.passage.heading for item in was if item.passage.in_price_card} - renamed.keys()

    def score(i: int, j: int) -> float:
        a, b = was[i].passage, now[j].passage
        if renamed.get(a.text) == b.text:
            return 1
        is_elsewhere = renamed.get(a.heading, a.heading) != b.heading and a.heading and b.heading
        has_owner = a.in_price_card or (DIGIT.search(a.text) and not is_sentence(a.text))
        if a.wording == b.wording or (is_elsewhere and has_owner) or a.text in plans:
            return 0
        if _are_other_goods(a, b):
            return 0
        alike = (dice(old[i], new[j]) + dice(old_all[i], new_all[j])) / 2
        if (i, j) not in facing or a.block.place != b.block.place or is_elsewhere:
            return alike + SAME_GAP * (was[i].gap == now[j].gap)
        # One for one in the same markup, "In stock" became "Sold out" with no word in common.
        return max(alike + SAME_GAP + SAME_SPOT, MIN_LIKENESS * (was[i].out_of == now[j].out_of))

    return {pair: score(*pair) for pair in facing | candidates(old_all, new_all)}

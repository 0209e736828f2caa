"""What each passage is about: the heading above it, the name on its card, the term before it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from hiersum.changes.marks import is_sentence, words_in
from hiersum.changes.passages import MAX_NAME, Passage
from hiersum.changes.prices import DIGIT, prices_in
from hiersum.read.formats.parse import Region

MAX_VALUE_WORDS = 3
"""So few words, as in "Sold out", are a value, which means little without its name."""
_STOPS, _COLONS = tuple(".!?。！？"), tuple(":：")


@lru_cache(maxsize=1 << 14)
def is_price_line(text: str) -> bool:
    return len(text) <= MAX_NAME and bool(prices_in(text)) and not is_sentence(text)


def is_value(text: str) -> bool:
    return len(text) <= MAX_NAME and len(words_in(text)) <= MAX_VALUE_WORDS


def mark_contexts(passages: Sequence[Passage], regions: Sequence[Region]) -> None:
    inside = [passage for passage in passages if not passage.block.aside]
    priced = {p.number: p for p in inside if not p.cells and is_price_line(p.text)}
    titles = [p for p in inside if p.block.level and p.number not in priced]
    uses = Counter(title.text for title in titles)
    # A page's first <h1> is its title, and names no part of it.
    chapters = [title.number for title in titles if title.block.level == 1 and not title.is_bare]
    later = set(chapters[1:])
    above: list[Passage] = []
    for passage in inside:
        level = 0 if passage.number in priced else passage.block.level
        while level and above and above[-1].block.level >= level:
            above.pop()
        passage.heading = above[-1].text if above else ""
        passage.outer = above[-2].text if above[1:] and uses[passage.heading] > 1 else ""
        above += [passage] * (level > 1 or passage.number in later)
    cards = list(_price_cards(inside, list(priced.values()), regions))
    places = Counter(place for card in cards for place in {p.block.place for p in card})
    texts = Counter(passage.text for card in cards for passage in card)
    for card in cards:
        lines = [p for p in card if p.number not in priced and len(p.text) <= MAX_NAME]
        headings = [line for line in lines if line.block.level]
        # A badge is on one card alone, and a button is the same on all.
        names = headings or [p for p in lines if places[p.block.place] > 1 and texts[p.text] == 1]
        for passage in card if names and len(headings) < 2 else ():
            if passage is not names[0]:
                passage.heading, passage.in_price_card = names[0].text, True
    _mark_leads(inside, {region.end for region in regions if region.end - region.start > 1})
    _mark_groups(inside)


def _price_cards(
    passages: Sequence[Passage], priced: Sequence[Passage], regions: Sequence[Region]
) -> Iterator[Sequence[Passage]]:
    """Where several prices have the same markup, the widest element around each alone."""
    numbers, alike = [passage.number for passage in passages], defaultdict(list)
    for passage in priced:
        alike[passage.block.place].append(passage.number)
    for prices in (prices for prices in alike.values() if len(prices) > 1):
        widest = {}
        for region in regions:
            if bisect_left(prices, region.end) - (first := bisect_left(prices, region.start)) == 1:
                widest[first] = region
        for region in widest.values():
            yield passages[bisect_left(numbers, region.start) : bisect_left(numbers, region.end)]


def _mark_leads(passages: Sequence[Passage], ends: Container[int]) -> None:
    """A list is named by the line that opens it, and a value by the term before it.

    `ends` are where elements of several blocks end. The last line of one card opens no other.
    """
    pairs = Counter((b.heading, a.block.place, b.block.place) for a, b in pairwise(passages))
    lists: dict[tuple[int, ...], str] = {}
    value, is_field = None, False
    for before, passage in pairwise(passages):
        block, name = passage.block, before.text
        has_colon = name.endswith(_COLONS)
        can_name = len(name) <= MAX_NAME and not before.block.level and name != passage.heading
        if passage.lead or block.level:
            continue
        if block.marker or block.nest in lists:
            opens = can_name and before.block.nest == block.nest[:-1] and not before.is_bare
            is_lead = opens and (has_colon or not (is_sentence(name) or passage.number in ends))
            passage.lead = lists.setdefault(block.nest, name if is_lead else "")
        elif before is value:
            # A term may have several values, in a markup that is not its own.
            if is_field and block.place == before.block.place and is_value(passage.text):
                passage.lead, value = before.lead, passage
        elif can_name and not passage.cells and is_value(passage.text):
            recurs = pairs[passage.heading, before.block.place, block.place] > 1
            is_field = before.block.place != block.place and (recurs or block.kind == "item")
            if has_colon or (is_field and not DIGIT.search(name) and not is_sentence(name)):
                passage.lead, value = name, passage


def _mark_groups(passages: Sequence[Passage]) -> None:
    """A run of like passages is named by the line before it, such as a table's caption."""
    runs = [(shape, list(run)) for shape, run in groupby(passages, _shape_of)]
    texts = Counter(passage.text for passage in passages)
    several = {shape for shape, run in runs if len(run) > 1}
    name = ""
    for (_, before), (shape, run) in pairwise(runs):
        opener, first = before[-1], run[0]
        if opener.block.level:
            name = ""
        elif texts[opener.text] == 1 and (len(before) == 1 or not opener.is_listed):
            name = opener.text
        # Sentences are only opened by a line in their own markup, and not by a shuffled card's end.
        is_opened = not first.text.endswith(_STOPS) or opener.block.place == first.block.place
        is_run = first.is_listed or (shape in several and is_opened)
        for passage in run:
            passage.group = passage.outer or name * (is_run and not passage.block.level)


def _shape_of(passage: Passage) -> tuple[object, ...]:
    block = passage.block
    if block.cell:
        return block.cell.table, bool(passage.cells), block.cell.is_header and not block.cell.row
    if block.marker:
        return (block.nest,)
    return block.place, block.level, passage.text.endswith(_STOPS), passage.text.endswith(_COLONS)

"""What each passage is about: the heading above it, the name on its card, the term before it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hiersum.changes.marks import is_sentence, words_in
from hiersum.changes.passages import MAX_NAME, Passage
from hiersum.changes.prices import DIGIT, prices_in
from hiersum.read.formats.parse import Region

MAX_VALUE_WORDS = 3
"""So few words, as in "Sold out", are a value, which means little without its name."""


@lru_cache(maxsize=1 << 14)
def is_price_line(text: str) -> bool:
    return len(text) <= MAX_NAME and bool(prices_in(text)) and not is_sentence(text)


def is_value(text: str) -> bool:
    return len(text) <= MAX_NAME and len(words_in(text)) <= MAX_VALUE_WORDS


def mark_contexts(passages: Sequence[Passage], regions: Sequence[Region]) -> None:
    inside = [passage for passage in passages if not passage.block.aside]
    priced = {p.number: p for p in inside if not p.cells and is_price_line(p.text)}
    above: list[Passage] = []
    for passage in inside:
        level = 0 if passage.number in priced else passage.block.level
        while level and above and above[-1].block.level >= level:
            above.pop()
        passage.heading = above[-1].text if above else ""
        above += [passage] * (level > 1)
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
    _mark_leads(inside)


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


def _mark_leads(passages: Sequence[Passage]) -> None:
    """A list is named by the line that opens it, and a value by the term before it."""
    pairs = Counter((b.heading, a.block.place, b.block.place) for a, b in pairwise(passages))
    lists: dict[tuple[int, ...], str] = {}
    term = None
    for before, passage in pairwise(passages):
        block, name = passage.block, before.text
        has_colon = name.endswith((":", "："))
        can_name = len(name) <= MAX_NAME and not before.block.level and name != passage.heading
        if passage.lead or block.level:
            continue
        if block.marker or block.nest in lists:
            opens = can_name and before.block.nest == block.nest[:-1] and not before.is_bare
            is_lead = opens and (has_colon or not is_sentence(name))
            passage.lead = lists.setdefault(block.nest, name if is_lead else "")
        elif can_name and before is not term and not passage.cells and is_value(passage.text):
            recurs = pairs[passage.heading, before.block.place, block.place] > 1
            is_field = before.block.place != block.place and (recurs or block.kind == "item")
            if has_colon or (is_field and not DIGIT.search(name) and not is_sentence(name)):
                passage.lead, term = name, passage

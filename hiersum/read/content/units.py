"""Semantic textual units (Takahashi, Miura and Shioya, section 3.2)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest

from hiersum.model.content import Block, Content
from hiersum.model.units import Unit
from hiersum.options import UnitKind
from hiersum.read.content.content import TOP_TERMS

TopTerms = Mapping[str, Sequence[str]]
"""For each stored page, the terms that a link to it stands for."""


def units(page: Content, kind: UnitKind, top_terms: TopTerms) -> list[Unit]:
    blocks, lines = page.blocks, page.terms.split("\n")
    if page.title_terms and not any(block.text == page.title for block in blocks[:3]):
        blocks.insert(0, Block(page.title, "title"))
        lines.insert(0, page.title_terms)
    terms = [line.split() for line in lines]
    if any(block.shared for block in blocks):
        terms = [own for own, block in zip(terms, blocks, strict=True) if not block.shared]
        blocks = [block for block in blocks if not block.shared]
    if "link" in kind:
        for block, own in zip(blocks, terms, strict=True):
            if block.links:
                own += _borrowed(block, min(len(own), TOP_TERMS), top_terms)
    found = [
        Unit(block.text, page.url, own, block.is_prose)
        for block, own in zip(blocks, terms, strict=True)
    ]
    return _with_nests(blocks, found) if "nest" in kind else found


def _borrowed(block: Block, most: int, top_terms: TopTerms) -> Iterable[str]:
    """Terms of the linked pages, in turn, and no more than the unit has of its own."""
    if len(block.links) == 1:
        return top_terms.get(block.links[0], ())[:most]
    turns = zip_longest(*(top_terms.get(link, ()) for link in block.links[:most]))
    return islice(filter(None, chain.from_iterable(turns)), most)


def _with_nests(blocks: Sequence[Block], plain: Sequence[Unit]) -> list[Unit]:
    """Add a unit for each list, table and quotation, with the terms of all that it holds."""
    members = defaultdict(list)
    for number, block in enumerate(blocks):
        for nest in block.nest:
            members[nest].append(number)
    found = list(plain)
    for nest, numbers in members.items():
        if len(numbers) > 1:
            first, whole = numbers[0], list[str]()
            for number in numbers:
                whole += plain[number].terms
            unit = Unit(plain[first].text, plain[first].url, whole, prose=False)
            if blocks[first].kind == "list" and blocks[first].nest[-1] == nest:
                found[first] = unit  # These are the list's own words, outside any item.
            else:
                found.append(unit)
    return found

"""The steps of a recipe or a procedure, which say what to do and not what a page is about."""

import re
from collections.abc import Iterator, Sequence

from hiersum.model.content import Block

MIN_INGREDIENTS = 3
"""So many quantities in a row are a list of ingredients. Fewer may be two dates."""
QUANTITY = re.compile(r"(?:[½¼¾⅓⅔]|\d{1,3}(?:[/,.–-]\d+)?(?![\d.:)/])).{2,100}(?<![.!?])$")
MEASURE = re.compile(
    r"[\d,.–\- ]*(?:[½¼¾⅓⅔]|\d/\d|\d ?(?:(?:[km]?g|gr|[mcd]l|oz|lbs?|[et]l|г|мл)\b"
    r"|cups?\b|t(?:b?sp|easpoon|ablespoon)|gram|ounce|pound|cuchar|cuill|colher|tazas?\b))",
    re.IGNORECASE,
)
"""One of them is weighed or poured, or else they are key figures: "200 members", "12 courts"."""
HEADING = re.compile(
    r"(?:ingr[eé]di[eë]nt(?:s|es|i|en)|directions|instructions|zutaten|zubereitung|préparation"
    r"|preparación|składniki|ингредиенты|malzemeler|材料|作り方|食材|做法|재료)\s*[:：]?",
    re.IGNORECASE,
)


def steps(blocks: Sequence[Block]) -> Iterator[Block]:
    """The items of numbered lists, and all that follows a list of ingredients."""
    run, is_measured = 0, False
    for number, block in enumerate(blocks):
        run = run + 1 if block.kind != "cell" and QUANTITY.match(block.text) else 0
        is_measured = bool(run and (is_measured or MEASURE.match(block.text)))
        if (run >= MIN_INGREDIENTS and is_measured) or HEADING.fullmatch(block.text):
            yield from blocks[number:]
            return
        if block.marker[:1].isdigit():
            yield block

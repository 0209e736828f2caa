"""The steps of a recipe or a procedure, which say what to do and not what a page is about."""

import re
from collections.abc import Iterator, Sequence

from hiersum.language.cues import cue_pattern, cues
from hiersum.model.content import Block

MIN_INGREDIENTS = 3
"""So many quantities in a row are a list of ingredients. Fewer may be two dates."""
QUANTITY = re.compile(r"(?:[½¼¾⅓⅔]|\d{1,3}(?:[/,.–-]\d+)?(?![\d.:)/])).{2,100}(?<![.!?])$")
AMOUNT = re.compile(r"[\d,.–\- ]*(?:(?P<fraction>[½¼¾⅓⅔]|\d/\d)|\d ?)")


def steps(blocks: Sequence[Block]) -> Iterator[Block]:
    """The items of numbered lists, and a list of ingredients with all that follows it."""
    run, is_measured = 0, False
    for number, block in enumerate(blocks):
        run = run + 1 if block.kind != "cell" and QUANTITY.match(block.text) else 0
        is_measured = bool(run and (is_measured or _is_measured(block.text)))
        if (run >= MIN_INGREDIENTS and is_measured) or _is_heading(block.text):
            yield from blocks[number - max(run - 1, 0) :]
            return
        if block.marker[:1].isdigit():
            yield block


def _is_measured(text: str) -> bool:
    """Whether it is weighed or poured, and no key figure such as "200 members"."""
    if not (amount := AMOUNT.match(text)):
        return False
    return bool(amount["fraction"] or cue_pattern("quotes.measures").match(text, amount.end()))


def _is_heading(text: str) -> bool:
    return text[:30].rstrip(" :：").lower() in cues("quotes.recipe_headings")

"""Picking the article out of a page that has no siblings to be compared with."""

import re
import warnings

from hiersum.model.content import Block
from hiersum.text.extraction.main_text import MainText

RUN = 20
NOT_LETTERS = re.compile(r"[\W_]+")


def article_blocks(markup: str, text: MainText) -> list[Block]:
    """The blocks that trafilatura keeps, or that its parse never reached."""
    with warnings.catch_warnings(action="ignore"):  # It asks for SOCKS, which we do not use.
        import trafilatura  # Slow to import, and most sites never need it.

    if (tree := trafilatura.load_html(markup)) is None:
        return []
    reached = runs(tree.text_content())
    chosen = trafilatura.extract(tree, fast=True, include_comments=False) or ""
    lines, kept = {letters(line) for line in re.split(r"[\n|]", chosen)}, runs(chosen)

    def belongs(block: Block) -> bool:
        if letters(block.text) in lines or stands_in(block, kept):
            return True
        return len(letters(block.text)) >= RUN and block.is_prose and not stands_in(block, reached)

    return list(filter(belongs, text.blocks))


def letters(text: str) -> str:
    return NOT_LETTERS.sub("", text)


def runs(text: str) -> set[str]:
    text = letters(text)
    return {text[start : start + RUN] for start in range(len(text) - RUN + 1)}


def stands_in(block: Block, found: set[str]) -> bool:
    text = letters(block.text)
    pieces = [text[start : start + RUN] for start in range(0, len(text) - RUN + 1, RUN)]
    return sum(piece in found for piece in pieces) > len(pieces) * 2 / 3

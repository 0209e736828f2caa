"""From paragraphs to blocks, with the words that the ends of lines have broken made whole."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from hiersum.language.cues import cues
from hiersum.model.content import Block
from hiersum.model.units import CJK
from hiersum.plain import plain
from hiersum.read.formats.pdf.paragraphs import BULLET, CAPTION, LEADER, NUMBERED, Paragraph
from hiersum.urls import resolve

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
CHARACTER_WIDTH = 0.6
"""Of type with a fixed width, in ems."""


class _Spelling:
    """How a document writes its words, which tells "well-|known" from "docu-|ment"."""

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        lines = [line.text.lower() for paragraph in paragraphs for line in paragraph.lines]
        self.counts = Counter(
            word
            for last, line in pairwise(["", *lines])
            for word in WORD.findall(line)[last.endswith("-") : -1 if line.endswith("-") else None]
        )
        breaks = [_halves(last, line) for last, line in pairwise(lines) if last.endswith("-")]
        self.hyphenates = any(self.counts[head + tail] for head, tail in breaks if head and tail)

    def joined(self, lines: Iterable[str]) -> str:
        pieces: list[str] = []
        for line in lines:
            if pieces:
                pieces[-1] = self.ending(pieces[-1], line)
            pieces.append(line)
        return plain("".join(pieces).replace("\xad", ""))

    def ending(self, last: str, line: str) -> str:
        """The last line, as it stands before this one."""
        word = last.rpartition(" ")[2]
        if CJK.match(line[0]) and (CJK.match(last[-1]) or last[-1] in "、。，"):
            return last
        if len(word) > 1 and word[-1] in ("-_=" if "://" in word else "\xad–—"):
            return last
        if word[-1] not in "-‐" or len(word) == 1:
            return last + " "
        head, tail = (half.lower() for half in _halves(word, line))
        if tail in cues("documents.conjunctions") and not self.counts[head + tail]:
            return last + " "
        changes_case = line[0].isupper() != word.isupper()
        return last if self.keeps_hyphen(head, tail, changes_case) else last[:-1]

    def keeps_hyphen(self, head: str, tail: str, changes_case: bool) -> bool:
        if not (head and tail):
            return True
        whole, compound = self.counts[head + tail], self.counts[f"{head}-{tail}"]
        if whole or compound:
            return compound > whole
        both_words = bool(self.counts[head] and self.counts[tail])
        return changes_case or (both_words and not self.hyphenates)


def _halves(last: str, line: str) -> tuple[str, str]:
    """The letters on either side of the hyphen that ends the last line."""
    head, tail = WORD.match(last[-2::-1]), WORD.match(line)
    return head[0][::-1] if head else "", tail[0] if tail else ""


def blocks_of(paragraphs: Sequence[Paragraph], url: str) -> list[Block]:
    spelling = _Spelling(paragraphs)
    # In a typescript, type of a fixed width does not mean code.
    has_code = sum(each.first.font.fixed_width for each in paragraphs) < 0.9 * len(paragraphs)
    blocks = []
    for paragraph in paragraphs:
        pairs = (pair for line in paragraph.lines for pair in line.links)
        links = {link: plain(text) for href, text in pairs if (link := resolve(url, href))}
        block = Block(
            spelling.joined(line.text for line in paragraph.lines),
            "paragraph",
            links=tuple(links),
            link_texts=tuple(links.values()),
            anchor=f"page={paragraph.first.page}",
        )
        blocks.append(_classified(block, paragraph, has_code))
    return [block for block in blocks if any(map(str.isalnum, block.text))]


def _classified(block: Block, paragraph: Paragraph, has_code: bool) -> Block:
    text = block.text
    if paragraph.level:
        return replace(block, kind="heading", level=paragraph.level)
    if leader := LEADER.search(text):
        return replace(block, text=text[: leader.start()], kind="item", linked=True, marker="-")
    if has_code and all(line.font.fixed_width for line in paragraph.lines):
        return replace(block, text=plain(paragraph.text), kind="code", code=_code_of(paragraph))
    if paragraph.first.is_table_row:
        return replace(block, kind="cell")
    if bullet := BULLET.match(text):
        return replace(block, text=text[bullet.end() :], kind="item", marker="-")
    if number := NUMBERED.match(text):
        return replace(block, text=text[number.end() :], kind="item", marker=number[0].strip())
    return replace(block, kind="caption") if CAPTION.match(text) else block


def _code_of(paragraph: Paragraph) -> str:
    left = min(line.left for line in paragraph.lines)
    return "\n".join(
        " " * min(round((line.left - left) / CHARACTER_WIDTH / line.font.size), 80)
        + plain(line.text)
        for line in paragraph.lines
    )

"""The changes in CommonMark, for an email, a ticket or a language model."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from hiersum.changes.layout import Item, sections, set_aside
from hiersum.changes.marks import Piece
from hiersum.changes.records import Changes, tally
from hiersum.export.markdown import escape, link
from hiersum.model.wording import counted


def render(changes: Changes, site: str, everything: bool = False) -> str:
    blocks = [f"# Changes in {escape(site)}", tally(changes)]
    for section in sections(changes, everything):
        if section.is_folded:
            blocks.append(f"{escape(section.heading)}.")
            continue
        lines = [line for item in section.items for line in _lines_of(item)]
        lines += [f"- and {section.more:,} more"] if section.more else []
        blocks += [f"## {escape(section.heading)}", "\n".join(lines)]
        blocks += [f"> {escape(q.text)} ({link('source', q.link)})" for q in section.quotes]
    return "\n\n".join(filter(None, [*blocks, set_aside(changes)])) + "\n"


def _lines_of(item: Item) -> Iterator[str]:
    kind = f"{item.kind.capitalize()}: " if item.kind else ""
    note = f" ({escape(item.note)})" if item.note else ""
    yield f"- {kind}{link(item.title, item.url)}{note}"
    for was, now, context in item.lines:
        if context:
            yield f"  - Under {escape(context)}:"
        if was and now:
            yield f"  - Was: {_emphasized(was)}\\\n    Now: {_emphasized(now)}"
        else:
            [(text, _)] = was or now
            yield f"  - {'Removed' if was else 'Added'}: {escape(text)}"
    if item.more:
        yield f"  - and {counted(item.more, 'more change')}"


def _emphasized(pieces: Sequence[Piece]) -> str:
    """Whole runs between spaces are bold, since ** does not work beside every punctuation mark."""
    text = "".join(piece.text for piece in pieces)
    differs = [piece.differs for piece in pieces for _ in piece.text]
    words, start = [], 0
    for word in text.split(" "):
        words.append((word, any(differs[start : start + len(word)])))
        start += len(word) + 1
    runs = (
        (" ".join(word for word, _ in run), bold) for bold, run in groupby(words, itemgetter(1))
    )
    return " ".join(f"**{escape(run)}**" if bold else escape(run) for run, bold in runs)

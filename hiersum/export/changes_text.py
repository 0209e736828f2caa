"""The changes for a terminal: in colour, or else in the brackets of wdiff and git's --word-diff."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hiersum.changes.layout import SIGNS, Item, sections, set_aside
from hiersum.changes.marks import Piece
from hiersum.changes.records import Changes, tally
from hiersum.model.wording import counted
from hiersum.plain import UNSAFE, plain

_BOLD, _RED, _GREEN = (f"\x1b[{code}m{{}}\x1b[0m" for code in ("1", "1;31", "1;32"))
_BARS = "▁▂▃▄▅▆▇█"


def render(changes: Changes, everything: bool, colour: bool) -> str:
    lines, is_folded = [tally(changes)], False
    for section in sections(changes, everything):
        heading = (_BOLD if colour else "{}").format(plain(section.heading))
        lines.append(f"\n{heading}  {section.topic}".rstrip())
        if is_folded := section.is_folded:
            continue
        lines += (line for item in section.items for line in _lines_of(item, colour))
        lines += [f"    and {section.more:,} more"] if section.more else []
        lines += (f"    “{plain(quote.text)}”" for quote in section.quotes)
    if not everything and (is_folded or changes.set_aside):
        lines += filter(None, [set_aside(changes), "--all shows these."])
    return "\n".join(lines)


def history(runs: Sequence[Changes], everything: bool, colour: bool) -> str:
    """One page run by run, and then the course of each of its prices."""
    parts, prices = [], defaultdict[str, list[float]](list)
    for changes in runs:
        shown = [s for s in sections(changes, everything=True) if everything or not s.is_noise]
        if lines := [line for s in shown for item in s.items for line in _lines_of(item, colour)]:
            parts.append("\n".join([f"Run {changes.run}, {changes.time}", *lines]))
        pages = (*changes.pages.edited, *changes.pages.relocated)
        for entry in (*(e for page in pages for e in page.diff or ()), *changes.shared.diff):
            if (price := entry.price) and price.was is not None and price.now is not None:
                name = " ".join(filter(None, [entry.context or "Price", price.currency]))
                # Prices with the same name are told apart by where each left off.
                while prices[name] and prices[name][-1] != price.was:
                    name += " "
                prices[name] += [price.now] if prices[name] else [price.was, price.now]
    charts = [f"{plain(name)}  {_chart(amounts)}" for name, amounts in prices.items()]
    return "\n\n".join(filter(None, [*parts, "\n".join(charts)]))


def _chart(amounts: Sequence[float]) -> str:
    low, spread = min(amounts), max(amounts) - min(amounts)
    bars = (_BARS[round((amount - low) / (spread or 1) * (len(_BARS) - 1))] for amount in amounts)
    return f"{''.join(bars)}  {' → '.join(f'{amount:.12g}' for amount in amounts)}"


def _lines_of(item: Item, colour: bool) -> Iterator[str]:
    def side(pieces: Sequence[Piece], paint: str, brackets: str) -> str:
        frame = paint if colour else brackets
        return "".join(
            (frame if differs else "{}").format(UNSAFE.sub("", text)) for text, differs in pieces
        )

    heading = f"{SIGNS.get(item.kind, '')} {item.title}"
    yield "  " + "  ".join(plain(part) for part in (heading, item.url, item.note) if part)
    for was, now, context in item.lines:
        if context:
            yield f"    @ {plain(context)}"
        if was and now:
            yield "      was:  " + side(was, _RED, "[-{}-]")
            yield "      now:  " + side(now, _GREEN, "{{+{}+}}")
        else:
            yield (
                "      gone: " + side(was, _RED, "{}")
                if was
                else "      new:  " + side(now, _GREEN, "{}")
            )
    if item.more:
        yield f"      and {counted(item.more, 'more change')}"

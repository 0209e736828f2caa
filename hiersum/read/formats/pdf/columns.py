"""The order in which a page's lines are read."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from hiersum.read.formats.pdf.lines import Line, joined, rows_of

MIN_WIDTH = 9
"""Of a column's lines, in ems. Lower, and a table is read column by column."""
MIN_LINES = 3
"""In each column. Lower, and two labels side by side make columns."""
FULL = 0.75
"""Half of a column's lines must fill this share of it, as prose does and a table's cells do not."""
MAX_CUTS = 4
"""How often a part of a page is cut again, which bounds the work."""
MIN_JUMP = 12
"""A step this far upwards, in ems, starts a column. Lower, and a table's next cell does."""
DISORDER = 0.3
"""If this share of the steps between lines go upwards, the order of drawing means nothing."""


def columns_of(lines: Sequence[Line], cuts: int = MAX_CUTS) -> list[list[Line]]:
    """A line that crosses the gutter ends both columns, and new ones start below it."""
    gutter = _gutter_of(lines) if cuts else None
    if gutter is None:
        return _parted(_in_order(lines))
    bands: list[tuple[bool, list[Line]]] = []
    for row in rows_of(sorted(lines, key=lambda line: line.y)):
        crosses = any(line.left < gutter < line.right for line in row)
        if not bands or bands[-1][0] != crosses:
            bands.append((crosses, []))
        bands[-1][1].extend(row)
    drawn = {id(line): number for number, line in enumerate(lines)}
    parts: list[list[Line]] = []
    was_whole = False
    for crosses, band in bands:
        band.sort(key=lambda line: drawn[id(line)])
        sides = [[a for a in band if a.left < gutter], [a for a in band if a.left >= gutter]]
        whole = crosses or not all(sides)
        if whole and was_whole:
            parts[-1] += band
        else:
            parts += [band] if whole else sides
        was_whole = whole
    return [column for part in parts for column in columns_of(part, cuts - 1)]


def _gutter_of(lines: Sequence[Line]) -> float | None:
    """The leftmost place that has prose on both sides, side by side."""
    wide = [line for line in lines if line.right - line.left >= MIN_WIDTH * line.font.size]
    for start in sorted({int(line.left) for line in wide})[1:]:
        gutter = start - 1
        right = [line for line in wide if 0 < line.left - gutter < 2 * line.font.size]
        if len(right) < MIN_LINES:
            continue
        top, bottom = min(line.y for line in right), max(line.y for line in right)
        beside = [line for line in lines if top - 1 <= line.y <= bottom + 1 and line.left < gutter]
        left = [line for line in beside if line.right <= gutter]
        if len(left) > len(beside) / 2 and _is_prose(left) and _is_prose(right):
            return gutter
    return None


def _is_prose(lines: Sequence[Line]) -> bool:
    rows = [joined(row) for row in rows_of(lines)]
    width = max(row.right for row in rows) - min(row.left for row in rows)
    usual = median(row.right - row.left for row in rows)
    return (
        len(rows) >= MIN_LINES
        and usual >= max(FULL * width, MIN_WIDTH * rows[0].font.size)
        and len(lines) < 2 * len(rows)
        and sum(row.font.fixed_width for row in rows) < len(rows)
    )


def _in_order(lines: Sequence[Line]) -> list[Line]:
    """As drawn, which keeps boxes and a table's cells whole, unless that is in no order."""
    rows = [joined(row) for row in rows_of(lines)]
    upwards = sum(b.y < a.y and b.left < a.right for a, b in pairwise(rows))
    if upwards <= DISORDER * len(rows):
        return rows
    by_height = rows_of(sorted(lines, key=lambda line: line.y))
    return [joined(sorted(row, key=lambda line: line.left)) for row in by_height]


def _parted(lines: Sequence[Line]) -> list[list[Line]]:
    """Columns with too little prose to show a gutter still show in the order of drawing."""
    columns: list[list[Line]] = []
    for line in lines:
        if not columns or columns[-1][-1].y - line.y > MIN_JUMP * line.font.size:
            columns.append([])
        columns[-1].append(line)
    return columns

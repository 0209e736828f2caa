"""Where each cell of a table stands, and whether the table holds data at all."""

from collections.abc import Mapping

from msgspec.structs import replace

from hiersum.model.content import Block, Cell
from hiersum.read.formats.lists import number_in

MAX_BLOCKS = 2
"""For each cell of a table without headers. More, and a page laid out in one becomes a row."""
MAX_SPAN = 100
"""Columns or rows that a cell is taken to span, at most. Higher, and an odd table costs time."""


class Table:
    def __init__(self, number: int, is_layout: bool) -> None:
        self.number, self.is_layout = number, is_layout
        self.row, self.column, self.cells = -1, 0, 0
        self.in_head = self.has_headers = False
        self.spanned: dict[int, int] = {}
        """For each column, the last row that a cell from above reaches."""
        self.members: list[int] = []
        """The numbers of its blocks."""

    def next_row(self) -> None:
        self.row, self.column = self.row + 1, 0

    def next_cell(self, is_header: bool, attributes: Mapping[str, str]) -> Cell:
        while self.spanned.get(self.column, -2) >= self.row:
            self.column += 1
        cell = Cell(self.number, max(self.row, 0), self.column, is_header or self.in_head)
        self.has_headers |= cell.is_header
        self.column += _span(attributes.get("colspan")) if attributes else 1
        self.cells += 1
        if attributes and (rows := _span(attributes.get("rowspan"))) > 1:
            columns = range(cell.column, min(self.column, MAX_SPAN))
            self.spanned.update(dict.fromkeys(columns, self.row + rows - 1))
        return cell

    def close(self, blocks: list[Block]) -> None:
        """A table that only lays the page out holds paragraphs, and no cells."""
        if self.is_layout or (not self.has_headers and len(self.members) > MAX_BLOCKS * self.cells):
            for number in self.members:
                block = blocks[number]
                kind = "paragraph" if block.kind == "cell" else block.kind
                blocks[number] = replace(block, kind=kind, cell=None)


def _span(value: str | None) -> int:
    return min(max(number_in(value, 1), 1), MAX_SPAN)

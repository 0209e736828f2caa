"""CSV (RFC 4180): a row for each page."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from hiersum.export.paths import Row, page_rows
from hiersum.export.publication import Publication
from hiersum.plain import plain

FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])')
"""Where the separator is a semicolon, a spreadsheet starts a cell at each one, quoted or not."""
BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 in a legacy encoding."""


def render(publication: Publication) -> str:
    return sheet(Row._fields, page_rows(publication.tree))


def sheet(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in [columns, *rows])
    return BYTE_ORDER_MARK + text.getvalue()


def _cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return FORMULA.sub("'", plain(text))

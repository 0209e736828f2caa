"""Tables as spreadsheets save them, and lists as people type them."""

import csv
import io
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from hiersum.decode import decode
from hiersum.errors import HiersumError
from hiersum.plain import plain

Row = tuple[int, list[str]]
"""A row's number, as the spreadsheet shows it, and its cells."""
DELIMITERS = "\t;,|"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check its name.") from error
    if content.startswith(WORKBOOK_STARTS):
        raise HiersumError(f"{path} is a workbook, not text; save it as CSV.")
    return normalize("NFC", decode(content))


def read_rows(path: Path) -> list[Row]:
    """The rows that hold something."""
    if "\0" in (text := read_text(path)):
        raise HiersumError(f"{path} is not text; save it as CSV.")
    try:
        return split(text, likeliest_delimiter(text))
    except csv.Error as error:
        raise HiersumError(f"{path} is no table: {error}; save it as CSV.") from error


def likeliest_delimiter(text: str, among: str = DELIMITERS) -> str:
    """The one that gives the most regular table."""
    return max(among, key=lambda delimiter: _regularity(split(text, delimiter)))


def split(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = enumerate(([plain(cell) for cell in row] for row in reader), 1)
    return [(number, cells) for number, cells in rows if any(cells)]


def _regularity(rows: list[Row]) -> int:
    """How many rows have the commonest number of cells, above one."""
    return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)

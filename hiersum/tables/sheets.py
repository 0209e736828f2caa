"""Tables as spreadsheets save them."""

import csv
import io
from collections import Counter
from pathlib import Path

from hiersum.decode import decode
from hiersum.errors import HiersumError
from hiersum.plain import plain

Row = tuple[int, list[str]]
"""A row's number, as the spreadsheet shows it, and its cells."""


def read_rows(path: Path) -> list[Row]:
    """The rows that hold something, split by whichever delimiter gives the most regular table."""
    try:
        text = decode(path.read_bytes())
        if "\0" in text:
            raise HiersumError(f"{path} is not text; save it as CSV.")
        return max((split(text, delimiter) for delimiter in "\t;,|"), key=regularity)
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check its name.") from error
    except csv.Error as error:
        raise HiersumError(f"{path} is no table: {error}; save it as CSV.") from error


def split(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = enumerate(([plain(cell) for cell in row] for row in reader), 1)
    return [(number, cells) for number, cells in rows if any(cells)]


def regularity(rows: list[Row]) -> int:
    return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)

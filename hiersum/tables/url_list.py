"""A list of URLs, as people type one or export it from a spreadsheet."""

import csv
import logging
import re
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.sources import HOST_FIRST, INVISIBLE, web_source
from hiersum.tables.sheets import DELIMITERS, likeliest_delimiter, read_text, split

URL = re.compile(r"""https?://[^\s<>"“”]+?(?=[,;]+https?://|[\s<>"“”]|$)""", re.IGNORECASE)
SEPARATOR = re.compile(
    r"[,;]*\s[,;\s]*|[,;]+(?=https?://|www\.|[\w.-]+\.[a-z]{2,}(?::\d+)?/)", re.IGNORECASE
)
"""A comma is part of its URL, unless a space or the start of another follows."""
ADDRESS_LIKE = re.compile(r"[^\W\d][\w-]*(:/|/\S|\.[a-z]{2,}\b)|^/|^http", re.IGNORECASE)
HEADING_LINES = 10
"""How far down a table's header may stand, below a title and notes."""

logger = logging.getLogger(__name__)


def read_url_list(path: Path, needs_first: bool = False) -> list[str]:
    """The URLs, each once. Comments, and titles above the first URL, are passed over.

    With `needs_first`, no other URL may take the place of one that was meant to be the first.
    """
    lines = _read_lines(path)
    try:
        delimiter = _delimiter_of([line for line in lines if line], path)
    except csv.Error as error:
        raise HiersumError(f"{path} is no table: {error}; save it as CSV.") from error
    urls: list[str] = []
    for number, line in enumerate(lines, 1):
        try:
            found = _urls_in_row(line, delimiter) if delimiter else _urls_in_text(line)
            if line and not found and (urls or (needs_first and ADDRESS_LIKE.search(line))):
                raise HiersumError("it holds no URL.")
            urls += map(web_source, found)
        except (HiersumError, csv.Error) as error:
            if needs_first and not urls:
                raise HiersumError(
                    f"{path}, line {number}: {error} Your headers go to the first URL's server, so "
                    "correct that line, or begin it with #."
                ) from error
            logger.warning("%s, line %d is left out: %s", path, number, error)
    if not urls:
        raise HiersumError(f"{path} holds no URL; write one on each line.")
    return list(dict.fromkeys(urls))


def _read_lines(path: Path) -> list[str]:
    """The file's lines, of which comments and empty rows are blank."""
    lines = map(str.strip, read_text(path).translate(INVISIBLE).splitlines())
    return ["" if line.startswith("#") or not line.strip(' \t,;"\x1a') else line for line in lines]


def _delimiter_of(lines: list[str], path: Path) -> str | None:
    """What parts the columns, if this is a table. In a plain list, a comma is part of its URL."""
    if len(lines) == 1 and len(_urls_in_text(lines[0])) > 1:
        return None
    heading = "".join(line for line in lines[:HEADING_LINES] if not URL.search(line))
    is_csv = path.suffix.lower() == ".csv"
    announced = "".join(mark for mark in DELIMITERS if mark == "\t" or mark in heading or is_csv)
    rows = [line for line in lines if URL.search(line)] or lines
    usual = "".join(mark for mark in announced if 2 * sum(mark in row for row in rows) > len(rows))
    return likeliest_delimiter("\n".join(lines), usual) if usual else None


def _urls_in_row(line: str, delimiter: str) -> list[str]:
    """The first URL, as other columns tell about that page."""
    cells = [cell for _, row in split(line, delimiter) for cell in row]
    for cell in [cell for cell in cells if URL.search(cell)] or cells:
        if found := [cell] if URL.match(cell) else _urls_in_text(cell):
            return found[:1]
    return []


def _urls_in_text(text: str) -> list[str]:
    """URLs with their scheme, and those without it in a text that holds nothing else."""
    parts = [part.strip("\"'") for part in SEPARATOR.split(text.lstrip("-*• ").strip(",; "))]
    if all(HOST_FIRST.fullmatch(part) or URL.fullmatch(part) for part in parts):
        text = " ".join(part if URL.match(part) else f"https://{part}" for part in parts)
    return list(map(_without_punctuation, URL.findall(text)))


def _without_punctuation(url: str) -> str:
    url = url.rstrip(",;'’")
    return url.removesuffix(")") if url.count(")") > url.count("(") else url

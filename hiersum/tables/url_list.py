"""A list of URLs, as people type one or export it from a spreadsheet."""

import csv
import logging
import re
from pathlib import Path
from unicodedata import normalize

from hiersum.decode import decode
from hiersum.errors import HiersumError
from hiersum.sources import HOST_FIRST, web_source

URL = re.compile(r"""https?://[^\s<>"“”]+?(?=[,;]https?://|[\s<>"“”]|$)""", re.IGNORECASE)

logger = logging.getLogger(__name__)


def read_url_list(path: Path) -> list[str]:
    """The URLs, each once. Comments, and titles above the first URL, are passed over."""
    lines = read_lines(path)
    delimiter = delimiter_of([line for line in lines if line], path)
    urls: list[str] = []
    for number, line in enumerate(lines, 1):
        try:
            found = urls_in_row(line, delimiter) if delimiter else urls_in_text(line)
            if urls and line and not found:
                raise HiersumError("it holds no URL.")
            urls += map(web_source, found)
        except (HiersumError, csv.Error) as error:
            logger.warning("%s, line %d is left out: %s", path, number, error)
    if not urls:
        raise HiersumError(f"{path} holds no URL; write one on each line.")
    return list(dict.fromkeys(urls))


def read_lines(path: Path) -> list[str]:
    """The file's lines, of which comments and empty rows are blank."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check --urls.") from error
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise HiersumError(f"{path} is a workbook; save it as CSV.")
    lines = map(str.strip, normalize("NFC", decode(content)).splitlines())
    return ["" if line.startswith("#") or not line.strip(' \t,;"\x1a') else line for line in lines]


def delimiter_of(lines: list[str], path: Path) -> str | None:
    """What parts the columns, if this is a table. In a plain list, a comma is part of its URL."""
    rows = [line for line in lines if URL.search(line)] or lines
    for mark in "\t;|,":
        headed = any(mark in line for line in lines[:10] if not URL.search(line))
        announced = mark == "\t" or headed or path.suffix.lower() == ".csv"
        if announced and 2 * sum(mark in row for row in rows) > len(rows):
            return mark
    return None


def urls_in_row(line: str, delimiter: str) -> list[str]:
    """The first URL, as other columns tell about that page."""
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip() for cell in row]
    for cell in [cell for cell in cells if URL.search(cell)] or cells:
        if found := [cell] if URL.match(cell) else urls_in_text(cell):
            return found[:1]
    return []


def urls_in_text(text: str) -> list[str]:
    bare = text.lstrip("-*• ").strip("\"',;")
    found = URL.findall(text) or ([f"https://{bare}"] if HOST_FIRST.fullmatch(bare) else [])
    return list(map(without_punctuation, found))


def without_punctuation(url: str) -> str:
    url = url.rstrip(",;'’")
    return url.removesuffix(")") if url.count(")") > url.count("(") else url

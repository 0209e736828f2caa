"""A list of URLs, as people type one or export it from a spreadsheet."""

import csv
import logging
import re
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.jobs.sources import HOST_FIRST, web_source
from hiersum.text.decode import decode

URL_IN_TEXT = re.compile(r"""https?://[^\s<>"]+""", re.IGNORECASE)

logger = logging.getLogger(__name__)


def read_url_list(path: Path) -> list[str]:
    """The first URL of each row. Titles and headers above the first URL are passed over."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check --urls.") from error
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise HiersumError(f"{path} is a workbook; save it as CSV.")
    urls: list[str] = []
    for number, line in enumerate(decode(content).splitlines(), 1):
        if line.lstrip().startswith("#") or not line.strip(' \t,;"'):
            continue
        try:
            if found := first_url(line):
                urls.append(web_source(found))
            elif urls:
                logger.warning("%s, line %d holds no URL.", path, number)
        except (HiersumError, csv.Error) as error:
            logger.warning("%s, line %d: %s", path, number, error)
    if not urls:
        raise HiersumError(f"{path} holds no URL; write one on each line.")
    return list(dict.fromkeys(urls))


def first_url(line: str) -> str | None:
    delimiter = next((mark for mark in "\t;,|" if mark in line), ",")
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    for cell in cells:
        if found := URL_IN_TEXT.search(cell):
            return found[0]
    return next((f"https://{cell}" for cell in cells if HOST_FIRST.fullmatch(cell)), None)

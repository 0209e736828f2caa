"""The user's own topics: a table of URL and topic."""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.model.wording import counted
from hiersum.tables.sheets import read_rows
from hiersum.urls import loose_name, normal

logger = logging.getLogger(__name__)


def read_topics(path: Path, known: Collection[str]) -> dict[str, set[str]]:
    """Each topic's pages, among those known. A page may be listed under several."""
    rows, find = read_rows(path), _page_finder(known)
    named = (
        (at, n) for at, (_, row) in enumerate(rows) for n, cell in enumerate(row) if find(cell)
    )
    first, url_column = next(named, (None, 0))
    if first is None:
        raise HiersumError(f"{path} names no page of this tree; list URLs from 'hiersum pages'.")
    # Our own CSV export has a "topic_path".
    headers = [[cell.casefold().removesuffix("_path") for cell in row] for _, row in rows[:first]]
    header = next((at for at in reversed(range(first)) if "topic" in headers[at]), None)
    beside = [n for n, cell in enumerate(rows[first][1]) if cell and n != url_column]
    if header is None and len(beside) != 1:
        raise HiersumError(f"{path}: which column holds the topics? Head it 'topic'.")
    topic_column = beside[0] if header is None else headers[header].index("topic")

    spellings: dict[str, str] = {}
    topics, unusable = defaultdict(set), []
    for at, (number, row) in enumerate(rows):
        cells = dict(enumerate(row))
        address, name = cells.get(url_column, ""), cells.get(topic_column, "")
        if name and (url := find(address)):
            topics[spellings.setdefault(_folded(name), name)].add(url)
        elif at >= first or "/" in address:
            unusable.append(number)
    if not topics:
        raise HiersumError(f"{path} gives no page a topic; fill in its 'topic' column.")
    if unusable:
        message = "%s: left out %s with no topic or no page of this tree, first row %d."
        logger.warning(message, path, counted(len(unusable), "row"), unusable[0])
    return dict(topics)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _page_finder(known: Collection[str]) -> Callable[[str], str | None]:
    """Finds a page by its URL, with or without its scheme, last slash or "index.html"."""
    by_key = {_key(url): url for url in sorted(known)}
    return lambda cell: cell if cell in known else by_key.get(_key(cell))


def _key(address: str) -> str:
    if address.startswith("/"):
        address = f"file://{address}"
    return loose_name(normal(address if "://" in address else f"https://{address}") or "")

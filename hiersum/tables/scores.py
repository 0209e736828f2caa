"""People's scores of sentences, read from a table."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from hiersum.errors import HiersumError
from hiersum.tables.sheets import Row, read_rows
from hiersum.vectors import Floats

SENTENCE_HEADINGS = frozenset({"sentence", "sentences", "text"})
OTHER_HEADINGS = frozenset({"", "#", "id", "url", "article", "judge"})
TOTALS = frozenset({"total", "sum", "mean", "average"})
# Three digits after a comma might be thousands.
NUMBER = re.compile(r"\+?(\d{1,9}(\.\d*|,\d{1,2}|,\d{4,})?|\.\d+)([eE][+-]?0?\d)?")
MIN_PART = 12
"""The fewest letters by which a sentence is found inside a longer row. Fewer match by chance."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scores:
    """A row for each scored sentence, and a column for each judge or sub-event."""

    columns: list[str]
    sentences: list[str]
    values: Floats

    @cached_property
    def by_letters(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, sentence in enumerate(self.sentences):
            rows[_letters(sentence)].append(row)
        return dict(rows)

    def rows_of(self, sentence: str) -> list[int]:
        """The rows of this sentence or, where people split sentences less, of one that holds it."""
        key = _letters(sentence)
        holders = (rows for whole, rows in self.by_letters.items() if key in whole)
        return self.by_letters.get(key) or (next(holders, []) if len(key) >= MIN_PART else [])


def _letters(text: str) -> str:
    """What is left of a sentence however a spreadsheet mends its quotes and spaces."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def read_scores(path: Path) -> Scores:
    header, rows = _under_header(read_rows(path), path)
    text = next(at for at, name in enumerate(header) if name.casefold() in SENTENCE_HEADINGS)
    scored = list(_score_columns(header, rows, path))
    sentences, values = [], []
    for number, cells in rows:
        where = f"{path}, row {number}"
        if _letters(cells[text]) in {"", *TOTALS} or not any(cells[at] for at in scored):
            logger.warning("%s was left out: it is no sentence with scores.", where)
        else:
            sentences.append(cells[text])
            values.append([_score(cells[at], f"{where}, {header[at]}") for at in scored])
    if not values:
        raise HiersumError(f"{path} holds no scores; put them in columns beside the sentences.")
    return Scores([header[at] for at in scored], sentences, np.array(values))


def _under_header(rows: list[Row], path: Path) -> tuple[list[str], list[Row]]:
    """The header, and the rows below it, each at least as long."""
    for at, (_, header) in enumerate(rows):
        if sum(map(bool, header)) > 1 and SENTENCE_HEADINGS & set(map(str.casefold, header)):
            for number, cells in rows[at + 1 :]:
                if any(cells[len(header) :]):
                    raise HiersumError(f"{path}, row {number} has too many cells; quote its text.")
            return header, [
                (number, cells + [""] * len(header)) for number, cells in rows[at + 1 :]
            ]
    raise HiersumError(f"{path} has no header; name one column 'sentence', and each one of scores.")


def _score_columns(header: list[str], rows: list[Row], path: Path) -> Iterator[int]:
    for at, name in enumerate(header):
        if name.casefold() in SENTENCE_HEADINGS | OTHER_HEADINGS | TOTALS:
            continue
        if any(NUMBER.fullmatch(cells[at]) for _, cells in rows):
            yield at
        else:
            logger.warning("%s: the column '%s' was left out, as it has no scores.", path, name)


def _score(cell: str, where: str) -> float:
    if not NUMBER.fullmatch(cell):
        raise HiersumError(f"{where}: '{cell[:40]}' is no score; write a number such as 0 or 7.5.")
    return float(cell.replace(",", "."))

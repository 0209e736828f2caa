"""The labels of numbered clauses, such as "1.2" and "(a)", which files leave to be counted."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hiersum.read.formats.lists import numeral


class Level(NamedTuple):
    pattern: str = ""
    """As in "%1.%2", where %1 is the number of the first level. A bullet has none."""
    form: str = "1"
    """How its first number is written: "1", "01", "a", "A", "i" or "I", or "" if not at all."""
    start: int = 1
    is_legal: bool = False
    """Whether it gives all numbers in figures, as in clause 2.1 of Article II."""


class Count(dict[int, int]):
    """How far a list has come, at each depth from 0."""

    def next_label(self, levels: Mapping[int, Level], depth: int, start: int | None = None) -> str:
        for above in range(depth):  # A list may begin at 1.1.
            self.setdefault(above, levels.get(above, Level()).start)
        for below in [each for each in self if each > depth]:
            del self[below]
        level = levels.get(depth, Level())
        self[depth] = self.get(depth, level.start - 1) + 1 if start is None else start

        def number(place: re.Match[str]) -> str:
            of = levels.get(int(place[1]) - 1, Level())
            form = "1" if level.is_legal and of.form.isalpha() else of.form
            return _spelt(self.get(int(place[1]) - 1, of.start), form)

        return re.sub(r"%(10|[1-9])", number, level.pattern).strip()


def _spelt(number: int, form: str) -> str:
    if form in ("a", "A") and 26 < number < 26 * 30:  # Here "aa" is followed by "bb".
        return numeral((number - 1) % 26 + 1, form) * ((number - 1) // 26 + 1)
    return form and numeral(number, form).zfill(len(form))

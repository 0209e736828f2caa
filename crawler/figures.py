"""Telling a series of reports from a calendar. Both differ only in numbers, but those of a
calendar are dates, or come from its URL, or change whenever it is asked."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import msgspec

from hiersum.model.frontier import Resource, Visit
from hiersum.packing import fingerprint
from hiersum.read.formats.html_preparse import preparsed
from hiersum.store.content import read_bodies

from .visitor import Visitor

MAX_REPORTS = 1000
"""Pages of one wording that their figures set apart. A formula may yield new ones for ever."""
ASK_TWICE = 10
"""The page of a wording that is asked for again. Sooner costs most sites a request."""
NO_FIGURE = re.compile(
    r"\d+:\d[\d:.]*|\d+(?:[-./]\d+){2}|\b(?:19|2[01])\d\d\b|\d[\d.]* ?(?:ms|s|sec\w*)\b|\d{10,}"
)
"""Times, dates, years, the time taken to answer, and ids."""


@dataclass
class Figures:
    visitor: Visitor
    counts: Counter[str | None] = field(default_factory=Counter)

    async def told_apart(self, visit: Visit) -> Visit:
        """For a page whose wording has been met: the same, with its figures in its pattern."""
        page = visit.page
        if not page.fresh or self.counts[page.pattern] >= MAX_REPORTS:
            return visit
        if not (figures := self.figures_in(visit)):
            return visit
        self.counts[page.pattern] += 1
        if self.counts[page.pattern] == ASK_TWICE:
            again = (await self.visitor.visit(Resource(page.url, page.depth)))[-1]
            if again.page.fresh and self.figures_in(again) != figures:
                self.counts[page.pattern] = MAX_REPORTS
        pattern = fingerprint(*(part.encode() for part in (page.pattern or "", *figures)))
        return replace(visit, page=msgspec.structs.replace(page, pattern=pattern))

    def figures_in(self, visit: Visit) -> list[str]:
        store = self.visitor.frontier.store
        body = visit.body or next(read_bodies(store, [visit.page.version or ""]))
        if not visit.preparse.passages:  # A document.
            return []
        text = NO_FIGURE.sub(" ", " ".join(preparsed(body)[0].pieces))
        in_url = re.findall(r"\d{1,9}", body.url.split("/", 3)[-1])
        echoes = {str(int(number) + step) for number in in_url for step in (-1, 0, 1)}
        return sorted({found.lstrip("0") or "0" for found in re.findall(r"\d+", text)} - echoes)

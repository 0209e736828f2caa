"""The spans of time that a reader can pick, with the net changes of each."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache

from hiersum.changes.records import Changes, PastRun
from hiersum.changes.span import Span
from hiersum.report.records import Period
from hiersum.report.scope import Scope

DAYS = 1, 7, 14, 30
"""Counted back from the report's run. Each span that holds other runs takes room in the file."""


def periods(history: Sequence[PastRun], scope: Scope, until: str) -> Iterator[Period]:
    """The `history` is the whole site's, newest first. There is no span without two runs."""
    told = [run.changes for run in history if run.changes and run.changes.since is not None]
    names = {topic.id: topic.name for topic in scope.root.walk()}

    @cache
    def net(count: int) -> Changes | None:
        joined = Span(reversed(told[:count])).changes(told[0], names)
        [scoped] = scope.history([PastRun(joined.run, joined.time, "built", None, joined)])
        return scoped.changes

    def period(id: str, name: str, since: str) -> Period:
        runs = tuple(changes.run for changes in told if changes.time > since)
        return Period(id, name, since, runs, net(len(runs)) if len(runs) > 1 else None)

    if len(history) < 2:
        return
    for days in DAYS:
        since = f"{datetime.fromisoformat(until) - timedelta(days):%Y-%m-%dT%H:%M:%SZ}"
        yield period(f"{days}d", "last day" if days == 1 else f"last {days} days", since)
    yield period("all", "whole record", "")

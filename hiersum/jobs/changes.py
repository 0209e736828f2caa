"""What changed in a span of time, from what each run recorded."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hiersum.changes.records import Changes
from hiersum.changes.span import Span
from hiersum.errors import HiersumError
from hiersum.runtime.schedule import seconds_in
from hiersum.store.changes import changes_after, last_run_before, stored_changes
from hiersum.store.runs import history
from hiersum.store.topics import topic_names
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import find_run

log = logging.getLogger(__name__)


def changes_since(workspace: Workspace, since: int | datetime | None = None) -> Changes:
    """From a run or a time, or else the run before, to the latest run."""
    store, record = workspace.store, find_run(workspace)
    [latest] = stored_changes(store, 1, until=record.id)
    if since is None:
        return latest
    start = _run_meant(workspace, since, latest.run)
    if start == latest.since or (start < latest.run and latest.since is None):
        return latest
    span = Span(changes_after(store, start))
    if start and span.since and span.since > start:
        log.warning("The record of changes only begins at run %s.", span.since)
    first = next((run for run in history(store) if run.id == span.since), None)
    if first and (doubtful := [page for page in span.histories if page.needs_recheck]):
        from hiersum.pipeline.recheck import recheck  # Few spans need the readers.

        recheck(store, doubtful, first, record)
    return span.changes(latest, {id: name for id, (_, name) in topic_names(store).items()})


def _run_meant(workspace: Workspace, since: int | datetime, latest: int) -> int:
    """The run that a span starts from; 0 where the workspace is younger than the span."""
    if isinstance(since, datetime):
        return last_run_before(workspace.store, f"{since.year:04}-{since:%m-%dT%H:%M:%SZ}")
    if not 1 <= since <= latest:
        raise HiersumError(
            f"There is no run {since} to compare with, since the latest tree is that of run "
            f"{latest}; see 'hiersum runs {workspace.folder}'."
        )
    return since


def parse_since(text: str) -> int | datetime:
    """A run's number, or a time in UTC. A date without a zone is local, and begins at midnight."""
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError, OverflowError):
        if seconds := seconds_in(text):
            return datetime.now(UTC) - timedelta(seconds=seconds)
        return datetime.fromisoformat(text.strip().upper()).astimezone(UTC)
    raise HiersumError(f"'{text}' is no run, date or span; write it like 12, 2026-03-01 or 7d.")

"""What changed in a span of time, from what each run recorded."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hiersum.changes.records import Changes
from hiersum.changes.scope import Filter, at, selected, within, without
from hiersum.changes.span import Span
from hiersum.errors import HiersumError
from hiersum.runtime.schedule import seconds_in
from hiersum.store.aliases import aliases
from hiersum.store.changes import changes_after, last_run_before, stored_changes
from hiersum.store.content import page_versions
from hiersum.store.runs import history
from hiersum.store.topics import read_root, topic_names
from hiersum.urls import normal
from hiersum.workspace.folder import Workspace
from hiersum.workspace.history import find_run, load_state, topic_id

EVERYTHING = Filter()
log = logging.getLogger(__name__)


def changes_since(
    workspace: Workspace, since: int | datetime | None = None, wanted: Filter = EVERYTHING
) -> Changes:
    """From a run or a time, or else the run before, to the latest run."""
    store, record = workspace.store, find_run(workspace)
    [latest] = stored_changes(store, 1, until=record.id)
    if since is None and wanted == EVERYTHING:
        return without(latest, workspace.settings.omit)
    start = latest.since if since is None else _run_meant(workspace, since, latest.run)
    if start is None or start == latest.since or (start < latest.run and latest.since is None):
        return _filtered(workspace, latest, wanted)
    span = Span(changes_after(store, start))
    if start and span.since and span.since > start:
        log.warning("The record of changes only begins at run %s.", span.since)
    first = next((run for run in history(store) if run.id == span.since), None)
    if first and (doubtful := [page for page in span.histories if page.needs_recheck]):
        from hiersum.pipeline.recheck import recheck  # Few spans need the readers.

        recheck(store, doubtful, first, record)
    names = {id: name for id, (_, name) in topic_names(store).items()}
    return _filtered(workspace, span.changes(latest, names), wanted)


def page_history(
    workspace: Workspace, url: str, since: int | datetime | None, wanted: Filter = EVERYTHING
) -> tuple[Changes, list[Changes]]:
    """One page's net change, and each run's, oldest first. By default, of all time."""
    store, record = workspace.store, find_run(workspace)
    stored = page_versions(store, record.crawl)
    file, _, fragment = url.strip(" <>").partition("#")
    ending = [each for each in stored if each.endswith("/" + file.lstrip("/"))]
    file = min(ending, key=len) if ending else normal(file) or file
    urls = {
        f"{file}#{fragment}" if fragment else file,
        aliases(store, record.crawl).get(file, file),
    }
    every = list(changes_after(store, 0))
    moves = [{p.url, p.former_url} for changes in every for p in changes.pages.relocated]
    for move in [*moves, *reversed(moves)]:
        urls |= {url for url in move if url} if urls & move else set()
    runs = [found for changes in every if (found := at(changes, urls)) or found.set_aside]
    if not runs and urls.isdisjoint(stored):
        raise HiersumError(
            f"No page has been at {url}; 'hiersum pages {workspace.folder}' lists them."
        )
    net = at(changes_since(workspace, since or datetime.min.replace(tzinfo=UTC), wanted), urls)
    runs = [
        _filtered(workspace, changes, wanted) for changes in runs if changes.run > (net.since or 0)
    ]
    return net, [changes for changes in runs if changes or changes.set_aside]


def _filtered(workspace: Workspace, changes: Changes, wanted: Filter) -> Changes:
    record = find_run(workspace)
    changes = without(changes, (*workspace.settings.omit, *record.settings.omit))
    if wanted.topic:
        root = read_root(workspace.store, record.id)
        topics = {topic.id: topic for topic in root.walk()}
        id = topic_id({id: topic.name for id, topic in topics.items()}, wanted.topic)
        changes = within(changes, root, topics[id])
    if wanted.kinds or wanted.about:
        changes = selected(changes, wanted.kinds, _subject_test(workspace, wanted.about))
    return changes


def _subject_test(workspace: Workspace, subject: str | None) -> Callable[[str], bool]:
    if not subject:
        return lambda text: True
    from hiersum.changes.subject import subject_test  # Only this needs NumPy.
    from hiersum.meaning import embedder

    record = find_run(workspace)
    language = load_state(workspace.store, record).language
    return subject_test(subject, language, embedder(record.settings.embeddings))


def _run_meant(workspace: Workspace, since: int | datetime, latest: int) -> int:
    """The run that a span starts from; 0 where the workspace is younger than the span."""
    if isinstance(since, datetime):
        return last_run_before(workspace.store, timestamp(since))
    if not 1 <= since <= latest:
        raise HiersumError(
            f"There is no run {since} to compare with, since the latest tree is that of run "
            f"{latest}; see 'hiersum runs {workspace.folder}'."
        )
    return since


def timestamp(time: datetime) -> str:
    return f"{time.year:04}-{time:%m-%dT%H:%M:%SZ}"


def parse_since(text: str) -> int | datetime:
    """A run's number, or a time in UTC. A date without a zone is local, and begins at midnight."""
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError, OverflowError):
        if seconds := seconds_in(text):
            return datetime.now(UTC) - timedelta(seconds=seconds)
        return datetime.fromisoformat(text.strip().upper()).astimezone(UTC)
    raise HiersumError(f"'{text}' is no run, date or span; write it like 12, 2026-03-01 or 7d.")

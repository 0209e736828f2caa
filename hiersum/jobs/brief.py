"""The news of several workspaces in a span of time."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from hiersum.changes.brief import Attempt, Brief, Site, Unread, brief_of, unread
from hiersum.changes.news import news_in
from hiersum.changes.scope import Filter
from hiersum.errors import HiersumError
from hiersum.jobs.changes import EVERYTHING, changes_since, timestamp
from hiersum.model.units import Sentence
from hiersum.options import model_of
from hiersum.pipeline.latest import topic_paths
from hiersum.store import runs
from hiersum.store.changes import first_run_time, stored_changes
from hiersum.store.runs import RunRecord
from hiersum.store.topics import latest_root, topic_names
from hiersum.workspace.folder import Workspace, open_workspace
from hiersum.workspace.history import find_run, load_state, unknown_topic

FIRST_RUN = "There is one run so far, and nothing to compare it with."


def brief(
    folders: Sequence[Path],
    since: int | datetime,
    wanted: Filter = EVERYTHING,
    written: bool = True,
) -> Brief:
    """A workspace that cannot be opened is named as unread, unless none can."""
    sites: dict[Path, Site] = {}
    starts, errors, topics = [], [], []
    for folder in {folder.resolve(): folder for folder in folders}.values():
        try:
            with open_workspace(folder) as workspace:
                own = [(id, name) for id, (_, name) in topic_names(workspace.store).items()]
                start, is_wanted = _start_of(workspace, since), _has_topic(own, wanted.topic)
                sites[folder] = _site_of(workspace, since, start, wanted if is_wanted else None)
                starts.append(max(start, first_run_time(workspace.store) or start))
                topics += own
        except HiersumError as error:
            errors.append(error)
            sites[folder] = Site(str(folder), unread=Unread(None, str(error)))
    if not starts:
        raise errors[0]
    if wanted.topic and not _has_topic(topics, wanted.topic):
        raise unknown_topic(topics, wanted.topic)
    names = Counter(site.name for site in sites.values())
    distinct = [
        site if names[site.name] == 1 else replace(site, name=f"{site.name} ({folder})")
        for folder, site in sites.items()
    ]
    found = replace(brief_of(distinct, min(starts)), filters=str(wanted))
    return replace(found, opening=_opening(found)) if written else found


def _start_of(workspace: Workspace, since: int | datetime) -> str:
    if isinstance(since, datetime):
        return timestamp(since)
    found = stored_changes(workspace.store, 1, until=since)
    return found[0].time if found else find_run(workspace).started


def _has_topic(topics: Sequence[tuple[str, str]], topic: str | None) -> bool:
    known = (text for id_and_name in topics for text in id_and_name)
    return not topic or topic.strip().casefold() in map(str.casefold, known)


def _site_of(
    workspace: Workspace, since: int | datetime, start: str, wanted: Filter | None
) -> Site:
    """With no filter, it only tells whether the site was read."""
    store, record = workspace.store, find_run(workspace)
    name, changes = latest_root(store).name, changes_since(workspace, since, wanted or EVERYTHING)
    doubt = unread(list(_attempts(runs.history(store), record)), start, runs.now())
    if changes.since is None and (not doubt or doubt.until):
        doubt = Unread(None, FIRST_RUN)
    language = load_state(store, record).language
    return Site(
        name=name,
        news=news_in(changes, language, name, _summarize, wanted.kinds) if wanted else (),
        unread=doubt,
        paths=topic_paths(topic_names(store)),
        command=f"hiersum changes {shlex.quote(str(workspace.folder))} --since {changes.since}",
        model=model_of(workspace.settings),
    )


def _attempts(history: Sequence[RunRecord], built: RunRecord) -> Iterator[Attempt]:
    """A build of an earlier crawl's pages has not read the site."""
    for run in [run for run in history if run.crawl == run.id] or [built]:
        if run.status == "crawled" and run.id > built.id:
            yield Attempt(run.started, "Its pages were fetched, but no tree was built from them.")
        elif run.status != "crawling":
            time = run.started if run.failure else run.finished or run.started
            yield Attempt(time, run.failure, run.stats.unchecked if run.stats else 0)


def _summarize(sentences: Sequence[Sentence], length: int) -> Sequence[Sentence]:
    from hiersum.describe.extract import extract  # Only a cluster of new pages needs NumPy.

    return extract(sentences, length)


def _opening(found: Brief) -> str:
    """The model is shown the news of those sites alone whose settings name it."""
    if not (model := next((item.site.model for item in found.items if item.site.model), None)):
        return ""
    from hiersum.pipeline.model_words import opening  # It needs NumPy.

    items = (item for item in found.items if item.site.model == model)
    return opening("\n".join(f"{item.site.name}: {item.news.text}" for item in items), model)

"""The news of several workspaces in a span of time."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from hiersum.changes.brief import Attempt, Brief, Site, Unread, brief_of, unread
from hiersum.changes.news import news_in
from hiersum.changes.scope import Filter
from hiersum.errors import HiersumError
from hiersum.jobs.changes import EVERYTHING, changes_since, timestamp
from hiersum.model.units import Sentence
from hiersum.options import Model, model_of
from hiersum.pipeline.latest import topic_paths
from hiersum.store import runs
from hiersum.store.changes import stored_changes
from hiersum.store.runs import RunRecord
from hiersum.store.topics import latest_root, topic_names
from hiersum.workspace.folder import Workspace, open_workspace
from hiersum.workspace.history import find_run, load_state


def brief(
    folders: Sequence[Path],
    since: int | datetime,
    wanted: Filter = EVERYTHING,
    written: bool = True,
) -> Brief:
    """A workspace that cannot be opened is named as unread, unless none can."""
    folders = list({folder.resolve(): folder for folder in folders}.values())
    sites, starts, errors, models, has_topic = [], [], [], {}, not wanted.topic
    for folder in folders:
        try:
            with open_workspace(folder) as workspace:
                starts.append(start := _start_of(workspace, since))
                models[folder] = model_of(workspace.settings) if written else None
                is_wanted = not wanted.topic or _has_topic(workspace, wanted.topic)
                has_topic |= is_wanted
                site = _site_of(workspace, since, start, wanted if is_wanted else None)
                sites += [(folder, site)] * (is_wanted or bool(site.unread))
        except HiersumError as error:
            errors.append(error)
            sites.append((folder, Site(str(folder), unread=Unread(str(folder), None, str(error)))))
    if len(errors) == len(folders):
        raise errors[0]
    if not has_topic:
        raise HiersumError(f"There is no topic '{wanted.topic}'; 'hiersum show' lists their ids.")
    found = brief_of(list(_distinct(sites)), min(starts))
    chosen = {
        site.name: models.get(folder) for site, (folder, _) in zip(found.sites, sites, strict=True)
    }
    return replace(found, opening=_opening(found, chosen))


def _opening(found: Brief, models: Mapping[str, Model | None]) -> str:
    """The model is shown the news of those sites alone whose settings name it."""
    model = next(filter(None, (models[item.site.name] for item in found.items)), None)
    if not model:
        return ""
    from hiersum.pipeline.model_words import opening  # It needs NumPy.

    items = (item for item in found.items if models[item.site.name] == model)
    return opening("\n".join(f"{item.site.name}: {item.news.text}" for item in items), model)


def _start_of(workspace: Workspace, since: int | datetime) -> str:
    if isinstance(since, datetime):
        return timestamp(since)
    found = stored_changes(workspace.store, 1, until=since)
    return found[0].time if found else find_run(workspace).started


def _has_topic(workspace: Workspace, topic: str) -> bool:
    known = {
        text.casefold()
        for id, (_, name) in topic_names(workspace.store).items()
        for text in (id, name)
    }
    return topic.strip().casefold() in known


def _site_of(
    workspace: Workspace, since: int | datetime, start: str, wanted: Filter | None
) -> Site:
    """With no filter, it only tells whether the site was read."""
    store, record = workspace.store, find_run(workspace)
    name, changes = latest_root(store).name, changes_since(workspace, since, wanted or EVERYTHING)
    attempts = list(_attempts(runs.history(store), record))
    doubt = unread(name, attempts, start, runs.now())
    if changes.since is None and not doubt:
        doubt = Unread(
            name, record.started, "This is its first run, so there is nothing to compare."
        )
    language = load_state(store, record).language
    news = news_in(changes, language, name, _summarize, wanted.kinds) if wanted else []
    command = f"hiersum changes {shlex.quote(str(workspace.folder))} --since {changes.since}"
    return Site(name, news, doubt, topic_paths(topic_names(store)), command)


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


def _distinct(sites: Sequence[tuple[Path, Site]]) -> Iterator[Site]:
    """Two sites of one name are told apart by their folders."""
    names = Counter(site.name for _, site in sites)
    for folder, site in sites:
        name = site.name if names[site.name] == 1 else f"{site.name} ({folder})"
        yield replace(site, name=name, unread=site.unread and replace(site.unread, site=name))

"""Telling the targets of the setting `notify` of a workspace's news, and of its failures."""

import html
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from hiersum.changes.records import Changes
from hiersum.changes.scope import Filter
from hiersum.errors import HiersumError
from hiersum.model.wording import counted
from hiersum.plain import plain
from hiersum.runtime.notices import Notice, send
from hiersum.store import runs
from hiersum.workspace.files import write_atomically
from hiersum.workspace.folder import Workspace
from hiersum.workspace.settings_file import SETTINGS_FILE, read_settings

TOLD_FILE = "notified.json"
TRIAL = "This is a test. The news of this workspace will come the same way."

Health = Literal["read", "read only in part", "not read"]

logger = logging.getLogger(__name__)


class Told(msgspec.Struct):
    """What one target has heard."""

    run: int | None = None
    """The last whose news it has had. A later notice tells of all since then."""
    health: Health = "read"


def notify(workspace: Workspace, latest: Changes) -> None:
    """Send each target the news that it has not had."""
    settings = workspace.settings
    wanted = Filter(settings.notify_topic, settings.notify_kinds, settings.notify_about)

    @cache
    def notice_since(run: int) -> Notice | None:
        if run >= latest.run or (run == latest.since and not latest.has_news):
            return None
        from hiersum.export.brief import render
        from hiersum.jobs.brief import brief

        news = brief([workspace.folder], run, wanted)
        return (
            Notice(news.title, render(news, "text"), render(news, "html")) if news.items else None
        )

    for target, told in _targets(workspace):
        # A new target starts with this run. A first run is no news, whatever an older store told.
        told.run = (told.run or latest.since) if latest.since else latest.run
        with _or_later(target):
            if notice := notice_since(told.run):
                send(notice, target)
            told.run = latest.run
            _tell_health(workspace, target, told, *_health_of(workspace))


@contextmanager
def notifying_failure(workspace: Workspace) -> Iterator[None]:
    """Silence must mean that there is no news, so the first of a row of failures is told."""
    try:
        yield
    except (HiersumError, OSError) as error:
        with suppress(HiersumError):  # The run's own failure is the one to report.
            # Nobody follows a site that has no tree, and its workspace may be taken away again.
            for target, told in _targets(workspace) if runs.last_built(workspace.store) else ():
                with _or_later(target):
                    _tell_health(workspace, target, told, "not read", f"The run failed: {error}")
        raise


def _health_of(workspace: Workspace) -> tuple[Health, str]:
    """After a good run. One bad night for a few pages is not worth a notice."""
    crawls = [run for run in runs.history(workspace.store) if run.crawl == run.id][-2:]
    missed = [run.stats.unchecked if run.stats else 0 for run in crawls]
    if len(crawls) > 1 and missed[1] and (missed[0] or crawls[0].failure):
        return "read only in part", f"{counted(missed[1], 'page')} could not be checked."
    return "read", "Its runs work again."


def _tell_health(workspace: Workspace, target: str, told: Told, health: Health, why: str) -> None:
    if health != told.health:
        send(_notice(f"{workspace.folder.resolve().name} was {health}", why), target)
        told.health = health


def _targets(workspace: Workspace) -> Iterator[tuple[str, Told]]:
    """Each with what it has heard, which is saved after its turn."""
    file, saved = workspace.folder / TOLD_FILE, {}
    with suppress(OSError, msgspec.DecodeError):
        saved = msgspec.json.decode(file.read_bytes(), type=dict[str, Told])
    heard = {target: saved.get(target, Told()) for target in workspace.settings.notify}
    for target, told in heard.items():
        yield target, told
        write_atomically(file, msgspec.json.encode(heard).decode())
    if not heard:  # Or a target that comes back would be sent all that it has missed.
        file.unlink(missing_ok=True)


@contextmanager
def _or_later(target: str) -> Iterator[None]:
    try:
        yield
    except HiersumError as error:
        cause = str(error).rstrip(".")
        logger.warning("The notice to %s must wait for the next run: %s.", _shown(target), cause)


def try_targets(folder: Path) -> Iterator[tuple[str, str | None]]:
    """Send each a test. Give it with the cause of its failure, if any."""
    if not (targets := read_settings(folder).notify):
        raise HiersumError(f'{folder / SETTINGS_FILE} has no target; add notify = ["env:NAME"].')
    for target in targets:
        try:
            send(_notice(folder.resolve().name, TRIAL), target)
            yield _shown(target), None
        except HiersumError as error:
            yield _shown(target), str(error)


def _notice(title: str, text: str) -> Notice:
    return Notice(f"hiersum: {title}", plain(text), f"<p>{html.escape(plain(text))}</p>")


def _shown(target: str) -> str:
    """A webhook's path or a topic's name may be all that guards it, and logs are handed on."""
    return re.sub(r"(?i)^(ntfys?://|\w+://[^/?]+/).+", r"\1***", target)

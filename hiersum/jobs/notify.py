"""Telling the targets of the setting `notify` of a workspace's news."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from hiersum.changes.records import Changes
from hiersum.changes.scope import Filter
from hiersum.errors import HiersumError
from hiersum.runtime.notices import Notice, send
from hiersum.workspace.files import write_atomically
from hiersum.workspace.folder import Workspace
from hiersum.workspace.settings_file import SETTINGS_FILE, read_settings

TOLD_FILE = "notified.json"
"""For each target, the last run whose news it has had. A later notice tells of all since then."""
TRIAL = "This is a test. The news of this workspace will come the same way."

logger = logging.getLogger(__name__)


def notify(workspace: Workspace, latest: Changes) -> None:
    """Send each target the news that it has not had."""
    file, settings = workspace.folder / TOLD_FILE, workspace.settings
    wanted = Filter(settings.notify_topic, settings.notify_kinds, settings.notify_about)
    told: dict[str, int] = {}
    with suppress(OSError, msgspec.DecodeError):
        told = msgspec.json.decode(file.read_bytes(), type=dict[str, int])
    # A new target starts with this run. A first run is no news, whatever an older store told.
    told = {
        target: told.get(target, latest.since) if latest.since else latest.run
        for target in settings.notify
    }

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

    for target in told:
        try:
            if notice := notice_since(told[target]):
                send(notice, target)
            told[target] = latest.run
        except HiersumError as error:
            cause = str(error).rstrip(".")
            logger.warning("The notice to %s must wait for the next run: %s.", target, cause)
        write_atomically(file, msgspec.json.encode(told).decode())
    if not told:  # Or a target that comes back would be sent all that it has missed.
        file.unlink(missing_ok=True)


def try_targets(folder: Path) -> Iterator[tuple[str, str | None]]:
    """Send each a test. Give it with the cause of its failure, if any."""
    if not (targets := read_settings(folder).notify):
        raise HiersumError(f'{folder / SETTINGS_FILE} has no target; add notify = ["env:NAME"].')
    for target in targets:
        try:
            send(Notice(f"hiersum: {folder.resolve().name}", TRIAL, f"<p>{TRIAL}</p>"), target)
            yield target, None
        except HiersumError as error:
            yield target, str(error)

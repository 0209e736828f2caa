"""hiersum watch."""

import logging
import signal
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from hiersum.cli.console import naming, showing_progress
from hiersum.cli.crawl import print_stats
from hiersum.cli.flags import (
    PapersApart,
    build_flags,
    crawl_flags,
    dask_flag,
    given,
    invocation,
    quiet_flag,
    usage_errors,
)
from hiersum.cli.several import Sources, separate_jobs
from hiersum.errors import HiersumError

logger = logging.getLogger(__name__)


@click.command(cls=PapersApart)
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@click.option("--every", metavar="INTERVAL", help="The time between runs, such as 30m, 6h or 1d.")
@click.option("--cron", metavar="'M H D M W'", help="The local times of the runs, as in a crontab.")
@click.option(
    "--on-change", metavar="COMMAND", help="Run this with the path of changes.json. No shell."
)
@crawl_flags
@build_flags
@dask_flag
@quiet_flag
def watch(sources: Sources, on_change: str | None, quiet: bool, **flags: Any) -> None:
    """Run now, and again on a schedule, until stopped.

    A workspace remembers its schedule. Several workspaces each keep their own.
    """
    from hiersum.runtime.repeat import Task, hook_words, in_own_process, repeat, run_hook, stop

    jobs = separate_jobs(sources, flags)
    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    with usage_errors():
        hook = hook_words(on_change) if on_change else None
    options = given(flags)
    if flags["every"] or flags["cron"]:  # The one takes the place of the other.
        options |= {"every": flags["every"], "cron": flags["cron"]}

    def task_of(sources: Sources) -> Task:
        name = sources[0] if len(jobs) > 1 else ""

        def run_and_tell() -> None:
            changes = in_own_process(partial(_run, sources, options, flags, quiet, name))
            if changes and hook:
                run_hook(hook, changes)

        return Task(run_and_tell, _schedule_of(sources, options, flags, name), name)

    def announce(task: Task, due: datetime) -> None:
        if not quiet:
            whose = task.name and f" of {task.name}"
            click.echo(f"Next run{whose}: {due.astimezone():%Y-%m-%d %H:%M:%S %Z}", err=True)

    repeat([task_of(sources) for sources in jobs], announce)


def _schedule_of(
    sources: Sources, options: dict[str, Any], flags: dict[str, Any], name: str
) -> Callable[[datetime], datetime]:
    """It follows edits of the settings."""
    from hiersum.runtime.schedule import chosen
    from hiersum.workspace.destination import destination
    from hiersum.workspace.folder import claim_workspace

    settings = destination(sources, flags["output"], options)[2]
    try:
        schedule = chosen(settings.every, settings.cron)
    except HiersumError as error:
        raise click.UsageError(f"{name}: {error}" if name else str(error)) from error
    with claim_workspace(sources, flags["output"], options, invocation(flags)):
        pass  # What no later run could do better is refused now.

    def next_run(started: datetime) -> datetime:
        nonlocal schedule
        try:
            settings = destination(sources, flags["output"], options)[2]
            schedule = chosen(settings.every, settings.cron)
        except HiersumError as error:
            logger.warning("%s keeps its schedule: %s", name or "The watch", error)
        return schedule(started)

    return next_run


def _run(
    sources: Sources, options: dict[str, Any], flags: dict[str, Any], quiet: bool, name: str
) -> Path | None:
    """One run, in a new process. Return the path of changes.json, if there is news."""
    from hiersum.jobs.run import run

    with naming(name), showing_progress(quiet) as progress:
        outcome = run(sources, flags["output"], options, invocation(flags, progress))
    if not quiet:
        print_stats(outcome.tree.run.crawl, outcome.folder)
        click.echo(f"Run {outcome.changes.run}{name and f' of {name}'}: {outcome.changes}")
    return outcome.folder.resolve() / "changes.json" if outcome.changes.has_news else None

"""hiersum watch."""

import logging
import signal
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hiersum.cli.console import Warnings, showing_progress
from hiersum.cli.crawl import print_stats
from hiersum.cli.flags import (
    build_flags,
    crawl_flags,
    dask_flag,
    given,
    invocation,
    need_a_source,
    quiet_flag,
    usage_errors,
)
from hiersum.errors import HiersumError

if TYPE_CHECKING:
    from hiersum.pipeline.publish import Outcome
    from hiersum.runtime.schedule import Schedule


@click.command()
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
def watch(
    sources: tuple[str, ...],
    every: str | None,
    cron: str | None,
    on_change: str | None,
    output: Path | None,
    quiet: bool,
    **flags: Any,
) -> None:
    """Run now, and again on a schedule, until stopped."""
    from hiersum.jobs.run import run
    from hiersum.runtime.repeat import hook_words, in_own_process, repeat, run_hook, stop
    from hiersum.workspace.folder import claim_workspace

    need_a_source(sources, flags["urls"], output)
    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    with usage_errors():
        schedule = _chosen_schedule(every, cron)
        hook = hook_words(on_change) if on_change else None
    options = given(flags)
    with claim_workspace(sources, output, options, invocation(flags)):
        pass  # What no later run could do better is refused now.
    job = partial(run, sources, output, options)

    def run_and_tell() -> None:
        if (changes := in_own_process(partial(_shown, job, flags, quiet))) and hook:
            run_hook(hook, changes)

    def announce(due: datetime) -> None:
        if not quiet:
            click.echo(f"Next run: {due.astimezone():%Y-%m-%d %H:%M:%S %Z}", err=True)

    repeat(run_and_tell, schedule, announce)


def _chosen_schedule(every: str | None, cron: str | None) -> "Schedule":
    from tzlocal import get_localzone

    from hiersum.runtime import schedule

    if every and not cron:
        return schedule.every(every)
    if cron and not every:
        try:
            return schedule.cron(cron, get_localzone())
        except LookupError as error:
            raise HiersumError("The time zone is unknown; set TZ, as in Europe/Berlin.") from error
    raise HiersumError("Give either --every or --cron.")


def _shown(job: Callable[..., "Outcome"], flags: dict[str, Any], quiet: bool) -> Path | None:
    """Do one run in a new process. Return the path of changes.json, if anything changed."""
    logging.getLogger("hiersum").handlers = [Warnings()]
    with showing_progress(quiet) as progress:
        outcome = job(invocation(flags, progress))
    if not quiet:
        print_stats(outcome.tree.run.crawl)
        click.echo(f"Run {outcome.changes.run}: {outcome.changes}")
    return outcome.folder.resolve() / "changes.json" if outcome.changes else None

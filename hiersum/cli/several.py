"""A command that is given several workspaces does its job for each, by that one's settings."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from hiersum.cli.console import naming
from hiersum.errors import HiersumError

Sources = tuple[str, ...]
FOR_ONE_SITE = {"headers": "--header", "header_env": "--header-env", "urls": "--urls"}


def separate_jobs(sources: Sources, flags: Mapping[str, Any]) -> list[Sources]:
    """With -o, the user has asked for one workspace of all the sources."""
    from hiersum.workspace.settings_file import is_workspace

    if not (sources or flags["urls"] or flags["output"]):
        raise click.UsageError("Give a SOURCE, or --urls.")
    if flags["output"] or len(sources) < 2 or not all(map(is_workspace, sources)):
        return [sources]
    for name, flag in FOR_ONE_SITE.items():
        if flags[name]:
            raise click.UsageError(f"{flag} is for one site; give it to that workspace alone.")
    return [(source,) for source in dict.fromkeys(sources)]


def for_each(jobs: list[Sources], do: Callable[[Sources], None], quiet: bool) -> None:
    """One's failure does not stop the rest."""
    if len(jobs) == 1:
        return do(jobs[0])
    failed: list[str] = []
    for sources in jobs:
        if not quiet:
            click.echo(f"\n== {sources[0]}")
        try:
            with naming(sources[0]):
                do(sources)
        except (HiersumError, OSError) as error:
            click.ClickException(f"{sources[0]}: {error}").show()
            failed += sources
    if failed:
        raise HiersumError(f"{len(failed)} of {len(jobs)} workspaces failed: {', '.join(failed)}.")
    return None

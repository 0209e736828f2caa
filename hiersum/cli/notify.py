"""hiersum notify."""

from pathlib import Path

import click

from hiersum.cli.flags import workspace_argument
from hiersum.errors import HiersumError


@click.command()
@workspace_argument
@click.option("--test", is_flag=True, help="Send a test message. Runs send the news.")
def notify(folder: Path, test: bool) -> None:
    """Try where a workspace sends its news."""
    from hiersum.jobs.notify import try_targets

    if not test:
        raise click.UsageError("Give --test; the news itself is sent by 'hiersum run'.")
    outcomes = list(try_targets(folder))
    for target, failure in outcomes:
        click.echo(f"{target}: {f'not sent: {failure}' if failure else 'sent'}.")
    if any(failure for _, failure in outcomes):
        raise HiersumError("Not every target was reached.")

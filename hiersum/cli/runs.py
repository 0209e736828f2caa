"""hiersum runs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hiersum.changes.records import Changes
from hiersum.cli.flags import workspace_argument
from hiersum.plain import plain

if TYPE_CHECKING:
    from hiersum.store.runs import RunRecord


@click.command()
@workspace_argument
def runs(folder: Path) -> None:
    """List the runs that a workspace keeps, oldest first."""
    from hiersum.store.changes import stored_changes
    from hiersum.store.runs import history
    from hiersum.workspace.folder import open_workspace

    with open_workspace(folder) as workspace:
        click.echo(_row("Run", "Started", "Status", "Result"))
        for run in history(workspace.store):
            changes = stored_changes(workspace.store, 1, run.id)[0] if run.tree else None
            click.echo(_row(str(run.id), run.started, run.status, plain(_result(run, changes))))


def _row(run: str, started: str, status: str, result: str) -> str:
    return f"{run:>4}  {started:20}  {status:8}  {result}"


def _result(run: "RunRecord", changes: Changes | None) -> str:
    if run.failure or not run.stats:
        return run.failure or "unfinished"
    pages = f"{run.stats.fetched:,} fetched, {run.stats.unchanged:,} unchanged"
    if run.crawl != run.id:
        pages = f"pages of run {run.crawl}"
    if run.stats.unchecked:
        pages += f", {run.stats.unchecked:,} not checked"
    return pages if changes is None else f"{pages}; {changes}"

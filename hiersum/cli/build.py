"""hiersum build."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hiersum.cli.changes import tally
from hiersum.cli.console import showing_progress
from hiersum.cli.flags import (
    build_flags,
    dask_flag,
    fresh_flag,
    given,
    invocation,
    quiet_flag,
    workspace_argument,
)
from hiersum.cli.show import print_tree

if TYPE_CHECKING:
    from hiersum.pipeline.build import Outcome

SCREENFUL = 45


@click.command()
@workspace_argument
@build_flags
@fresh_flag
@dask_flag
@quiet_flag
def build(folder: Path, quiet: bool, **flags: Any) -> None:
    """Build or update the tree of the pages that a workspace holds, without crawling."""
    from hiersum.jobs.build import build

    with showing_progress(quiet) as shown:
        outcome = build(folder, given(flags), invocation(flags, shown))
    if not quiet:
        print_outcome(outcome)


def print_outcome(outcome: "Outcome") -> None:
    tree, folder = outcome.tree, outcome.folder
    for note in tree.run.notes:
        click.echo(note, err=True)
    two_levels = sum(1 + len(child.children) for child in tree.root.children)
    print_tree(tree.root, 2 if two_levels <= SCREENFUL else 1)
    click.echo()
    if tree.unplaced:
        click.echo(f"Unplaced: {len(tree.unplaced):,}; tree.json lists each page with its reason.")
    if outcome.changes.since is not None:
        click.echo(tally(outcome.changes))
    click.echo(f"Report: {folder / 'report.html'}\nTree:   {folder / 'tree.json'}")

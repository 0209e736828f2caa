"""hiersum build."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hiersum.changes.records import tally
from hiersum.cli.console import showing_progress
from hiersum.cli.flags import (
    PapersApart,
    build_flags,
    dask_flag,
    fresh_flag,
    given,
    invocation,
    quiet_flag,
    workspace_argument,
)
from hiersum.cli.show import print_screenful
from hiersum.model.wording import counted

if TYPE_CHECKING:
    from hiersum.pipeline.publish import Outcome

KINDS = {"content": "content page", "hub": "hub", "listing": "listing", "utility": "utility page"}
CRAWL_LINES = 4
"""Room on the screen for the counts of the crawl, above the tree, and the prompt below."""


@click.command(cls=PapersApart)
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
    lines = ["", _kinds_of(outcome.kinds)]
    if tree.unplaced:
        lines.append(
            f"Unplaced: {len(tree.unplaced):,}; tree.json lists each page with its reason."
        )
    if outcome.changes.since is not None:
        lines += tally(outcome.changes).splitlines()
    lines += f"Report: {folder / 'report.html'}", f"Tree:   {folder / 'tree.json'}"
    print_screenful(tree.root, CRAWL_LINES + len(tree.run.notes) + len(lines))
    click.echo("\n".join(lines))


def _kinds_of(counts: Mapping[str, int]) -> str:
    return f"Read: {', '.join(counted(counts.get(kind, 0), KINDS[kind]) for kind in KINDS)}."

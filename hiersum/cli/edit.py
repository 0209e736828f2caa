"""hiersum edit: correct the tree."""

import sys
from pathlib import Path

import click

from hiersum.cli.console import showing_progress
from hiersum.cli.flags import one_of, quiet_flag, workspace_argument
from hiersum.cli.show import print_screenful
from hiersum.options import Invocation
from hiersum.plain import plain


@click.command()
@workspace_argument
@click.argument(
    "action", type=one_of("rename", "add", "move", "merge", "pin", "describe"), metavar="ACTION"
)
@click.argument("subject")
@click.argument("value", default="")
@quiet_flag
def edit(folder: Path, action: str, subject: str, value: str, quiet: bool) -> None:
    """Correct the tree, and build it again.

    The correction becomes a line of hiersum.toml; delete the line to undo it. A topic is given by
    its id or its name.

    \b
      rename TOPIC NAME     Give a topic your name.
      add NAME [PARENT]     Make a topic. It shows once it holds a page.
      move TOPIC PARENT     Put a topic under another.
      merge TOPIC INTO      Give all that a topic holds to another.
      pin GLOB TOPIC        Keep the pages whose URLs fit in a topic.
      describe TOPIC TEXT   Write a topic's overview.
    """
    from hiersum.jobs.edit import edit

    if not subject.strip() or not (value.strip() or action == "add"):
        raise click.UsageError(f"Too few arguments for '{action}'.")
    with showing_progress(quiet or not sys.stderr.isatty()) as shown:
        line, outcome = edit(folder, action, subject, value, Invocation(progress=shown))
    if not quiet:
        print_screenful(outcome.tree.root, 4)
        click.echo(f"\nWrote to {folder / 'hiersum.toml'}: {plain(line)}")
        if action == "add":
            click.echo("The topic shows once you pin pages to it, or move a topic under it.")

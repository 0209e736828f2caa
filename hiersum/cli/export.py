"""hiersum export: a tree, or one topic of it, in a format that other tools read."""

from pathlib import Path
from typing import BinaryIO

import click

from hiersum.cli.console import showing_life
from hiersum.cli.flags import one_of, run_flag, workspace_argument
from hiersum.export import FORMATS, stream


@click.command()
@workspace_argument
@click.argument("topic", required=False)
@click.option("--format", type=one_of(*FORMATS), required=True)
@click.option(
    "-o",
    "--output",
    type=click.File("wb", lazy=True),
    default="-",
    metavar="FILE",
    help="Write to this file, in place of standard output.",
)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    metavar="N",
    help="Keep N levels of topics. The pages of deeper ones move up.",
)
@click.option("--full", is_flag=True, help="With json: add every merge of each topic's outline.")
@click.option(
    "--words", type=click.IntRange(min=1), metavar="N", help="With llms-txt: at most N words."
)
@click.option(
    "--since", type=int, metavar="RUN", help="With chunks: only what to add and delete since then."
)
@run_flag
def export(
    folder: Path,
    topic: str | None,
    format: str,
    output: BinaryIO,
    depth: int | None,
    full: bool,
    words: int | None,
    since: int | None,
    run: int | None,
) -> None:
    """Write the tree in another format.

    With a TOPIC, given by id or name, write only that part of the tree.
    """
    from hiersum.jobs.export import chunks_since, publication_for
    from hiersum.workspace.folder import open_workspace
    from hiersum.workspace.settings_file import SETTINGS_FILE
    from hiersum.workspace.storage import STORE_FILE

    if full and format != "json":
        raise click.UsageError("--full needs --format json.")
    if words and format != "llms-txt":
        raise click.UsageError("--words needs --format llms-txt.")
    if since is not None and format != "chunks":
        raise click.UsageError("--since needs --format chunks.")
    if Path(output.name).name.startswith((STORE_FILE, SETTINGS_FILE)):
        raise click.UsageError(f"{output.name} is named as a workspace's own file; give another.")
    with open_workspace(folder) as workspace:
        with showing_life("Loading"):
            publication = publication_for(workspace, format, run, topic, depth, full)
            if since is None:
                pieces = stream(publication, format, words)
            else:
                pieces = chunks_since(workspace, since, publication, topic is None)
        # The file is opened by its first use, so a failure until then leaves an older one whole.
        for piece in pieces:
            output.write(piece.encode())
    output.flush()

"""hiersum pages."""

from pathlib import Path

import click

from hiersum.cli.console import print_json
from hiersum.cli.flags import workspace_argument


@click.command()
@workspace_argument
@click.option("--skipped", is_flag=True, help="List the URLs that gave no fresh page, and why.")
def pages(folder: Path, skipped: bool) -> None:
    """List the pages that a build would summarize, with their main text, as JSON Lines."""
    from hiersum.jobs.pages import list_pages, list_skipped

    for record in (list_skipped if skipped else list_pages)(folder):
        print_json(record, one_line=True)

"""hiersum pages."""

from pathlib import Path

import click

from hiersum.cli.console import print_json
from hiersum.cli.flags import workspace_argument


@click.command()
@workspace_argument
@click.option("--skipped", is_flag=True, help="List the URLs that gave no fresh page, and why.")
@click.option("--markdown", is_flag=True, help="Give the text with its headings, lists and links.")
def pages(folder: Path, skipped: bool, markdown: bool) -> None:
    """List the pages of the latest crawl, with their main text, as JSON Lines."""
    from hiersum.jobs.pages import list_pages, list_skipped

    if skipped and markdown:
        raise click.UsageError("Give only one of --skipped and --markdown.")
    for record in list_skipped(folder) if skipped else list_pages(folder, markdown):
        print_json(record, one_line=True)

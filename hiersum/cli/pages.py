"""hiersum pages."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--skipped", is_flag=True, help="List the URLs that gave no fresh page, and why.")
def pages(folder: Path, skipped: bool) -> None:
    """List the pages that a build would summarize, with their main text, as JSON Lines."""
    from hiersum.jobs.pages import list_pages, list_skipped

    for record in (list_skipped if skipped else list_pages)(folder):
        # As bytes, since JSON is UTF-8 whatever the terminal's encoding.
        click.echo(json.dumps(record, ensure_ascii=False).encode())

"""hiersum compare: what became of each page of one site in another."""

from pathlib import Path

import click

from hiersum.cli.console import print_json, showing_life
from hiersum.cli.flags import one_of

FORMATS = one_of("text", "json", "csv", "html", "nginx", "apache", "netlify")


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--format", type=FORMATS, default="text", help="[default: text]")
def compare(old: Path, new: Path, format: str) -> None:
    """Pair the pages of two workspaces, and tell what was lost.

    The formats nginx, apache and netlify give redirects from OLD's pages to NEW's.
    """
    from hiersum.compare import COLUMNS, as_html, as_rows, as_text, redirect_map
    from hiersum.export.csv import sheet
    from hiersum.jobs.compare import compare_workspaces

    with showing_life("Comparing"):
        found = compare_workspaces(old, new)
    if format == "json":
        print_json(found[0])
    elif format == "text":
        click.echo("\n".join(as_text(*found)))
    elif format == "csv":
        click.echo(sheet(COLUMNS, as_rows(*found)).encode(), nl=False)
    elif format == "html":
        click.echo(as_html(*found).encode())
    else:
        click.echo("\n".join(redirect_map(*found, format)).encode())

"""hiersum audit: what a site's owner would want to mend."""

from pathlib import Path

import click

from hiersum.cli.console import print_json, showing_life
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.plain import plain


@click.command()
@workspace_argument
@click.option(
    "--format", type=one_of("text", "json", "csv"), default="text", help="[default: text]"
)
def audit(folder: Path, format: str) -> None:
    """List broken links, duplicates and other faults, by topic.

    Links to other hosts are not checked, and nothing is fetched.
    """
    from hiersum.export.findings import as_csv, as_text
    from hiersum.jobs.audit import audit_workspace

    with showing_life("Checking"):
        found, root = audit_workspace(folder)
    if format == "json":
        print_json(found)
    elif format == "csv":
        click.echo(as_csv(found, root).encode(), nl=False)
        click.echo("\n".join(map(plain, found.notes)), err=True)
    else:
        click.echo("\n".join(as_text(found, root)))

"""hiersum audit: what a site's owner would want to mend."""

import sys
from pathlib import Path

import click

from hiersum.audit import Fault
from hiersum.cli.console import print_json, showing_progress
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.plain import plain


@click.command(context_settings={"token_normalize_func": lambda word: word.replace("-", "_")})
@workspace_argument
@click.option("--topic", metavar="TOPIC", help="Only what is to be mended in and below this topic.")
@click.option(
    "--code",
    "codes",
    type=one_of(*map(str, Fault)),
    metavar="CODE",
    multiple=True,
    help=f"Only findings of this kind: {', '.join(Fault)}. May be repeated.",
)
@click.option("--external", is_flag=True, help="Also ask for the links that the crawl did not.")
@click.option(
    "--format", type=one_of("text", "json", "csv"), default="text", help="[default: text]"
)
def audit(folder: Path, topic: str | None, codes: list[str], external: bool, format: str) -> None:
    """List broken links, misfiled pages and other faults, by topic.

    Nothing is fetched without --external.
    """
    from hiersum.export.findings import as_csv, as_text
    from hiersum.jobs.audit import audit_workspace

    with showing_progress(quiet=not sys.stderr.isatty()) as progress:
        progress("Checking", 0, None)
        found, root = audit_workspace(folder, topic, codes, external, progress)
    if format == "json":
        print_json(found)
    elif format == "csv":
        click.echo(as_csv(found, root).encode(), nl=False)
        click.echo("\n".join(map(plain, found.notes)), err=True)
    else:
        click.echo("\n".join(as_text(found, root)))

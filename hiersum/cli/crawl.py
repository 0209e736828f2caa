"""hiersum crawl, and the flags that it shares with run and watch."""

from pathlib import Path
from typing import Any

import click

from hiersum.cli.console import showing_progress
from hiersum.cli.flags import Command, dask_flag, given, quiet_flag
from hiersum.model.crawl import Account
from hiersum.plain import plain

FILE = click.Path(dir_okay=False, resolve_path=True)

FLAGS = (
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="The workspace.  [default: output/<site>]",
    ),
    click.option("--urls", type=FILE, help="A list of pages to fetch, without following links."),
    click.option(
        "--delay",
        type=click.FloatRange(0, 3600),
        metavar="SECONDS",
        help="The time between requests to a server.  [default: as long as it takes to answer]",
    ),
    click.option("--max-pages", type=click.IntRange(1), metavar="N", help="Stop at N pages."),
    click.option(
        "--max-depth", type=click.IntRange(0), metavar="N", help="Go at most N links deep."
    ),
    click.option("--include", multiple=True, metavar="GLOB", help="Take only URLs that match."),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out URLs that match."),
    click.option(
        "--header",
        "headers",
        multiple=True,
        metavar="'K: V'",
        help="Send a header to the start URL's origin. It is never stored.",
    ),
    click.option(
        "--header-env",
        multiple=True,
        metavar="NAME",
        help="Send the header in this environment variable, whose name is remembered.",
    ),
    click.option(
        "--ca-file", type=FILE, help="Trust the certificate authorities in this PEM file."
    ),
    click.option("--store", metavar="URL", help="Keep the pages in PostgreSQL: postgresql://..."),
    click.option("--keep", type=click.IntRange(1), metavar="N", help="Keep only the last N runs."),
)


def crawl_flags(command: Command) -> Command:
    """Adds `output`, `headers`, and settings that are None or () unless they are given."""
    for flag in reversed(FLAGS):
        command = flag(command)
    return command


@click.command()
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@crawl_flags
@dask_flag
@quiet_flag
def crawl(
    sources: tuple[str, ...],
    output: Path | None,
    headers: tuple[str, ...],
    dask: str | None,
    quiet: bool,
    **flags: Any,
) -> None:
    """Fetch or refresh a site's pages, without building a tree.

    A SOURCE is a URL, a folder or file of saved pages, a WARC file, or a workspace.
    """
    from hiersum.jobs.crawl import crawl_into
    from hiersum.jobs.workspace import claim_workspace

    if not sources and not flags["urls"] and not output:
        raise click.UsageError("Give a SOURCE, or --urls.")
    with (
        claim_workspace(sources, output, given(flags)) as workspace,
        showing_progress(quiet) as shown,
    ):
        account = crawl_into(workspace, headers=headers, dask=dask, progress=shown)
    if not quiet:
        print_account(account)
        click.echo(f"The pages are in {workspace.folder}")


def print_account(account: Account) -> None:
    """The counts of a crawl, on standard error."""
    skipped, failed = sum(account.skipped.values()), sum(account.failed.values())
    lines = [
        f"Pages: {account.fetched:,} fetched, {account.unchanged:,} unchanged, "
        f"{skipped:,} skipped, {failed:,} failed."
    ]
    for state, counts in (("skipped", account.skipped), ("failed", account.failed)):
        lines += (f"  {count:,} {state}: {plain(reason)}" for reason, count in counts.items())
    if skipped or failed:
        lines.append("  'hiersum pages DIR --skipped' lists them.")
    if account.limit:
        lines.append(f"The limit {account.limit} cut the crawl short.")
    click.echo("\n".join([*lines, *account.notes]), err=True)

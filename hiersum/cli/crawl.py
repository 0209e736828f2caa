"""hiersum crawl."""

import shlex
from pathlib import Path
from typing import Any

import click

from hiersum.cli.console import showing_progress
from hiersum.cli.flags import crawl_flags, dask_flag, given, invocation, quiet_flag
from hiersum.cli.several import Sources, for_each, separate_jobs
from hiersum.model.crawl import CrawlStats
from hiersum.plain import plain


@click.command()
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@crawl_flags
@dask_flag
@quiet_flag
def crawl(sources: Sources, quiet: bool, **flags: Any) -> None:
    """Fetch or refresh a site's pages, without building a tree.

    A SOURCE is a URL, a folder or file of saved pages, a WARC file, or a workspace.
    """
    from hiersum.jobs.crawl import crawl

    def crawl_one(sources: Sources) -> None:
        with showing_progress(quiet) as shown:
            folder, stats = crawl(sources, flags["output"], given(flags), invocation(flags, shown))
        if not quiet:
            print_stats(stats, folder)
            click.echo(f"The pages are in {folder}")

    for_each(separate_jobs(sources, flags), crawl_one, quiet)


def print_stats(stats: CrawlStats, folder: Path) -> None:
    """The counts of a crawl, on standard error."""
    skipped, failed = sum(stats.skipped.values()), sum(stats.failed.values())
    lines = [
        f"Pages: {stats.fetched:,} fetched, {stats.unchanged:,} unchanged, "
        f"{skipped:,} skipped, {failed:,} failed."
    ]
    for state, counts in (("skipped", stats.skipped), ("failed", stats.failed)):
        lines += (f"  {count:,} {state}: {plain(reason)}" for reason, count in counts.items())
    if skipped or failed:
        lines.append(f"  'hiersum pages {shlex.quote(str(folder))} --skipped' lists them.")
    if stats.limit:
        lines.append(f"The limit {stats.limit} cut the crawl short.")
    click.echo("\n".join([*lines, *stats.notes]), err=True)

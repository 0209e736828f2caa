"""hiersum run."""

from typing import Any

import click

from hiersum.cli.build import print_outcome
from hiersum.cli.console import showing_progress
from hiersum.cli.crawl import print_stats
from hiersum.cli.flags import (
    PapersApart,
    build_flags,
    crawl_flags,
    dask_flag,
    fresh_flag,
    given,
    invocation,
    quiet_flag,
)
from hiersum.cli.several import Sources, for_each, separate_jobs


@click.command(cls=PapersApart)
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@crawl_flags
@build_flags
@fresh_flag
@dask_flag
@quiet_flag
def run(sources: Sources, quiet: bool, **flags: Any) -> None:
    """Crawl a site, build or update its tree, and write the results.

    A SOURCE is a URL, a folder or file of saved pages, a WARC file, or a workspace.
    Several workspaces are run one by one.
    """
    from hiersum.jobs.run import run

    def run_one(sources: Sources) -> None:
        with showing_progress(quiet) as shown:
            outcome = run(sources, flags["output"], given(flags), invocation(flags, shown))
        if not quiet:
            print_stats(outcome.tree.run.crawl, outcome.folder)
            print_outcome(outcome)

    for_each(separate_jobs(sources, flags), run_one, quiet)

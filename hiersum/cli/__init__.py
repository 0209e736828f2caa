"""The command line: one thin module for each command."""

import atexit
import gc
import logging
import os
from itertools import chain
from typing import Any

import click

from hiersum.cli.audit import audit
from hiersum.cli.build import build
from hiersum.cli.changes import brief, changes
from hiersum.cli.compare import compare
from hiersum.cli.console import Warnings
from hiersum.cli.crawl import crawl
from hiersum.cli.digest import digest
from hiersum.cli.edit import edit
from hiersum.cli.evaluate import evaluate
from hiersum.cli.export import export
from hiersum.cli.mcp import mcp
from hiersum.cli.notify import notify
from hiersum.cli.pages import pages
from hiersum.cli.pipes import outlast_readers
from hiersum.cli.run import run
from hiersum.cli.runs import runs
from hiersum.cli.search import search
from hiersum.cli.show import show
from hiersum.cli.watch import watch
from hiersum.errors import HiersumError

JOBS = {
    "See what is in a site": (
        run,
        show,
        search,
    ),
    "Follow sites": (
        brief,
        changes,
        watch,
        notify,
        runs,
    ),
    "Prepare a redesign": (audit, edit, compare),
    "Give a site to an assistant or a program": (
        mcp,
        export,
        pages,
    ),
    "Take a run in two steps": (crawl, build),
    "Summarize articles, and measure": (digest, evaluate),
}


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        outlast_readers()
        # Neither loading the libraries nor leaving needs a search for garbage. A threshold below
        # that of a build would set one off as the build ends.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin.
        return super().main(*args, **kwargs)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, commands in JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(f"{c.name:8}", c.get_short_help_str(66)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        """Turn a failure into one line and exit code 1."""
        try:
            return super().invoke(ctx)
        except (HiersumError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=Commands,
    commands=[*chain(*JOBS.values())],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hiersum")
def main() -> None:
    """Turn a site into a tree of named topics, summarized in its own sentences."""
    logging.getLogger("hiersum").handlers = [Warnings()]

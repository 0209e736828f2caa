"""The command line: one thin module for each command."""

import atexit
import gc
import logging
import os
from typing import Any

import click

from hiersum.cli.audit import audit
from hiersum.cli.build import build
from hiersum.cli.changes import changes
from hiersum.cli.console import Warnings
from hiersum.cli.crawl import crawl
from hiersum.cli.digest import digest
from hiersum.cli.evaluate import evaluate
from hiersum.cli.export import export
from hiersum.cli.mcp import mcp
from hiersum.cli.pages import pages
from hiersum.cli.pipes import outlast_readers
from hiersum.cli.run import run
from hiersum.cli.runs import runs
from hiersum.cli.search import search
from hiersum.cli.show import show
from hiersum.cli.watch import watch
from hiersum.errors import HiersumError


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        outlast_readers()
        # Neither loading the libraries nor leaving needs a search for garbage. A threshold below
        # that of a build would set one off as the build ends.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin.
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        """Turn a failure into one line and exit code 1."""
        try:
            return super().invoke(ctx)
        except (HiersumError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hiersum")
def main() -> None:
    """Turn a site into a tree of named topics, summarized in its own sentences."""
    logging.getLogger("hiersum").handlers = [Warnings()]


main.add_command(run)
main.add_command(build)
main.add_command(changes)
main.add_command(crawl)
main.add_command(pages)
main.add_command(show)
main.add_command(export)
main.add_command(search)
main.add_command(audit)
main.add_command(mcp)
main.add_command(watch)
main.add_command(runs)
main.add_command(digest)
main.add_command(evaluate)

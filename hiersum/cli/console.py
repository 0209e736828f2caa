"""What commands print in common: JSON, and on standard error progress and warnings."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from hiersum.model.work import Progress, quietly
from hiersum.plain import plain

SECONDS_BETWEEN_LINES = 10
"""Of progress in a log: enough to show life, and too few to flood it."""


def print_json(value: object, one_line: bool = False) -> None:
    from hiersum.safe_json import compact, indented

    # As bytes, since JSON is UTF-8 whatever the terminal's encoding.
    click.echo((compact if one_line else indented)(value).encode(), nl=one_line)


class Warnings(logging.Handler):
    def __init__(self, workspace: str = "") -> None:
        super().__init__()
        self.prefix = f"{workspace}: " if workspace else ""

    def emit(self, record: logging.LogRecord) -> None:
        print(f"Warning: {plain(self.prefix + record.getMessage())}", file=sys.stderr)


@contextmanager
def naming(workspace: str) -> Iterator[None]:
    """Within this, each warning says which of several workspaces it is about."""
    logger = logging.getLogger("hiersum")
    before, logger.handlers = logger.handlers, [Warnings(workspace)]
    try:
        yield
    finally:
        logger.handlers = before


@contextmanager
def showing_progress(quiet: bool = False) -> Iterator[Progress]:
    """A bar on a terminal, and plain lines in a log."""
    if quiet:
        yield quietly
    elif sys.stderr.isatty():
        with _progress_bar() as progress:
            yield progress
    else:
        yield ProgressLines()


@contextmanager
def showing_life(stage: str) -> Iterator[None]:
    """On a terminal alone, for a command that has no --quiet. A large site takes long to load."""
    with showing_progress(quiet=not sys.stderr.isatty()) as progress:
        progress(stage, 0, None)
        yield


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
    )
    with rich.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        tasks: dict[str, rich.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done, total=total)

        yield show


class ProgressLines:
    """A line when a stage starts, and now and then while it lasts."""

    def __init__(self) -> None:
        self.stage = ""
        self.shown = 0.0

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if stage != self.stage:
            click.echo(f"{stage}...", err=True)
        elif time.monotonic() - self.shown >= SECONDS_BETWEEN_LINES:
            click.echo(f"{stage}: {done:,}" + (f" of {total:,}" if total else ""), err=True)
        else:
            return
        self.stage, self.shown = stage, time.monotonic()

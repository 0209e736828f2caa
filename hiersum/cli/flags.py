"""The flags and arguments that several commands share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from hiersum.errors import HiersumError
from hiersum.options import Linkage, Method, UnitKind

Command = TypeVar("Command", bound=Callable[..., Any])
COSINE = click.FloatRange(0, 1, min_open=True)
FILE = click.Path(dir_okay=False, resolve_path=True)


def one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def together(*flags: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return add


# These add `output`, `headers`, and settings that are None or () unless they are given.
crawl_flags = together(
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
build_flags = together(
    click.option(
        "--method",
        type=one_of(*get_args(Method)),
        help="How pages are grouped.  [default: fused]",
    ),
    click.option(
        "--linkage",
        type=one_of(*get_args(Linkage)),
        help="How text units are merged into outlines.  [default: average]",
    ),
    click.option(
        "--units",
        type=one_of(*get_args(UnitKind)),
        help="The kind of text unit.  [default: nest+link]",
    ),
    click.option(
        "--link-threshold",
        type=COSINE,
        metavar="COSINE",
        help="Where the paper's method cuts its LINK clusters.  [default: 0.05]",
    ),
    click.option(
        "--text-threshold",
        type=COSINE,
        metavar="COSINE",
        help="Where the paper's method cuts its VSM clusters.  [default: 0.05]",
    ),
)
fresh_flag = click.option("--fresh", is_flag=True, help="Rebuild the tree instead of updating it.")
dask_flag = click.option("--dask", metavar="ADDRESS", help="Do the work on this Dask cluster.")
quiet_flag = click.option("-q", "--quiet", is_flag=True, help="Show only warnings and errors.")
run_flag = click.option(
    "--run", type=click.IntRange(min=1), metavar="N", help="A kept run, in place of the latest."
)
workspace_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))


@contextmanager
def usage_errors() -> Iterator[None]:
    """Within this, a failure is the command line's, and exits with 2."""
    try:
        yield
    except HiersumError as error:
        raise click.UsageError(str(error)) from error


def need_a_source(*places: object) -> None:
    if not any(places):
        raise click.UsageError("Give a SOURCE, or --urls.")


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user typed. For the others, what the workspace remembers holds."""
    return {name: value for name, value in flags.items() if value not in (None, ())}

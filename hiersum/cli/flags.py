"""The flags of a build, which run and watch share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args

import click

from hiersum.options import Linkage, Method, UnitKind

Command = TypeVar("Command", bound=Callable[..., Any])
COSINE = click.FloatRange(0, 1, min_open=True)

BUILD_FLAGS = (
    click.option(
        "--method",
        type=click.Choice(get_args(Method), case_sensitive=False),
        help="How pages are grouped.  [default: fused]",
    ),
    click.option(
        "--linkage",
        type=click.Choice(get_args(Linkage), case_sensitive=False),
        help="How text units are merged into outlines.  [default: average]",
    ),
    click.option(
        "--units",
        type=click.Choice(get_args(UnitKind), case_sensitive=False),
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


def build_flags(command: Command) -> Command:
    for flag in reversed(BUILD_FLAGS):
        command = flag(command)
    return command


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user typed. For the others, what the workspace remembers holds."""
    return {name: value for name, value in flags.items() if value not in (None, ())}

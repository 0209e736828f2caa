"""The flags and arguments that several commands share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from hiersum.errors import HiersumError
from hiersum.model.work import Progress, quietly
from hiersum.options import Invocation, Linkage, Method, Render, Settings, UnitKind

Command = TypeVar("Command", bound=Callable[..., Any])
COSINE = click.FloatRange(0, 1, min_open=True)
FILE = click.Path(dir_okay=False, resolve_path=True)
PAPERS = {"method", "linkage", "units", "link_threshold", "text_threshold"}
PAPERS |= {"k", "weights", "seed", "scores"}


class PapersApart(click.Command):
    """Its help lists the options of the papers' methods after the everyday ones."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (param for param in self.get_params(ctx) if isinstance(param, click.Option))
        rows = [(option.name, option.get_help_record(ctx)) for option in options]
        for title, wanted in ("Options", False), ("Options of the papers' methods", True):
            with formatter.section(title):
                formatter.write_dl([r for name, r in rows if r and (name in PAPERS) == wanted])


def one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def _together(*flags: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return add


# A setting's flag is None or () unless it is given.
crawl_flags = _together(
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
    click.option(
        "--render",
        type=one_of(*get_args(Render)),
        help="When a browser runs a page's scripts.  [default: auto]",
    ),
    click.option(
        "--no-documents",
        "documents",
        flag_value=False,
        default=None,
        help="Leave out the PDFs and other documents that pages link to.",
    ),
    click.option(
        "--include-noindex", is_flag=True, default=None, help="Read pages that say noindex."
    ),
    click.option(
        "--quick", is_flag=True, help="Ask only for what is new, and a share of the rest."
    ),
    click.option("--store", metavar="URL", help="Keep the pages in PostgreSQL: postgresql://..."),
    click.option("--keep", type=click.IntRange(1), metavar="N", help="Keep only the last N runs."),
)
build_flags = _together(
    click.option("--content", multiple=True, metavar="CSS", help="Read only this part of pages."),
    click.option("--drop", multiple=True, metavar="CSS", help="Leave this part of pages out."),
    click.option(
        "--model", metavar="NAME", help="For this run, let a model write names and overviews."
    ),
    click.option("--model-url", metavar="URL", help="That model's OpenAI-compatible server."),
    click.option(
        "--embeddings",
        metavar="NAME|FOLDER",
        help="Judge meaning by this sentence model, in place of the built-in table.",
    ),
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


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user typed. For the others, what the workspace remembers holds."""
    remembered = {*Settings.__struct_fields__} - {field.name for field in fields(Invocation)}
    settings = ((name, value) for name, value in flags.items() if name in remembered)
    return {name: value for name, value in settings if value not in (None, ())}


def invocation(flags: Mapping[str, Any], progress: Progress = quietly) -> Invocation:
    names = (field.name for field in fields(Invocation))
    with usage_errors():
        return Invocation(
            **{name: flags[name] for name in names if name in flags}, progress=progress
        )

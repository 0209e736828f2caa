"""hiersum changes, and hiersum brief."""

import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from hiersum.changes.records import NewsKind
from hiersum.cli.console import print_json
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.errors import HiersumError
from hiersum.plain import plain


def _read_since(context: click.Context, flag: click.Parameter, text: str | None) -> Any:
    from hiersum.jobs.changes import parse_since

    try:
        return None if text is None else parse_since(text)
    except HiersumError as error:
        raise click.BadParameter(str(error)) from error


def _view_flags(default: str | None) -> Callable[[Any], Any]:
    flags = (
        click.option(
            "--since",
            metavar="RUN|DATE|7d",
            default=default,
            callback=_read_since,
            help="A run's number, a date such as 2026-03-01, or a span.  "
            f"[default: {default or 'the run before'}]",
        ),
        click.option("--topic", metavar="TOPIC", help="Only this topic, by its id or name."),
        click.option(
            "--kind",
            "kinds",
            type=one_of(*get_args(NewsKind)),
            multiple=True,
            help="Only this kind of change. May be repeated.",
        ),
        click.option("--about", metavar="TEXT", help="Only what is about this, by meaning."),
        click.option(
            "--format",
            type=one_of("text", "json", "markdown", "html"),
            default="text",
            show_default=True,
        ),
    )

    def add(command: Any) -> Any:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return add


@click.command()
@click.argument(
    "folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@_view_flags("7d")
def brief(folders: tuple[Path, ...], since: int | datetime, format: str, **wanted: Any) -> None:
    """Tell the news of one or many sites on one screen."""
    from hiersum.changes.scope import Filter
    from hiersum.export.brief import render
    from hiersum.jobs.brief import brief

    text = render(brief(folders, since, Filter(**wanted), written=format != "json"), format)
    click.echo(text if format == "text" else text.encode(), nl=False)


@click.command()
@workspace_argument
@_view_flags(None)
@click.option("--url", metavar="URL", help="Show this page's versions over time.")
@click.option("--all", "everything", is_flag=True, help="Cut nothing, and show what was set aside.")
def changes(
    folder: Path,
    since: int | datetime | None,
    format: str,
    url: str | None,
    everything: bool,
    **wanted: Any,
) -> None:
    """Show what changed in each topic, with what the text was and is."""
    from hiersum.changes.scope import Filter
    from hiersum.export import changes_html, changes_markdown, changes_text
    from hiersum.jobs.changes import changes_since, page_history
    from hiersum.store.changes import stored_changes
    from hiersum.store.topics import latest_root
    from hiersum.workspace.folder import open_workspace

    with open_workspace(folder) as workspace:
        if url:
            found, runs = page_history(workspace, url, since, Filter(**wanted))
        else:
            found, runs = changes_since(workspace, since, Filter(**wanted)), []
        filters = str(Filter(**wanted))
        site = f"{latest_root(workspace.store).name} {filters}".strip()
        is_idle = not (found or since or url or filters)
        earlier = stored_changes(workspace.store, 1, found.run, with_empty=False) if is_idle else []
    if format == "json":
        print_json(found)
    elif format != "text":
        render = changes_html.render if format == "html" else changes_markdown.render
        click.echo(render(found, site, everything).encode(), nl=False)
    elif any(runs) or (runs and everything):
        click.echo(changes_text.history(runs, everything, sys.stdout.isatty()))
    else:
        if filters:
            click.echo(f"Changes in {plain(site)}")
        click.echo(changes_text.render(found, everything, sys.stdout.isatty()))
        for last in (last for last in earlier if last.since):
            click.echo(f"The last change was found on {last.time[:10]}; see --since {last.since}.")

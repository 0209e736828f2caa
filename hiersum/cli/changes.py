"""hiersum changes."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hiersum.changes.marks import Piece
from hiersum.changes.records import Changes, tally
from hiersum.cli.console import print_json
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.errors import HiersumError
from hiersum.model.wording import counted
from hiersum.plain import UNSAFE, plain

if TYPE_CHECKING:
    from hiersum.changes.layout import Item

FORMATS = one_of("text", "json", "markdown", "html")


@click.command()
@workspace_argument
@click.option(
    "--since",
    metavar="RUN|DATE|7d",
    help="A run's number, a date such as 2026-03-01, or a span.  [default: the run before]",
)
@click.option("--format", type=FORMATS, default="text", show_default=True)
def changes(folder: Path, since: str | None, format: str) -> None:
    """Show what changed in each topic, with what the text was and is."""
    from hiersum.export import changes_html, changes_markdown
    from hiersum.jobs.changes import changes_since, parse_since
    from hiersum.store.changes import stored_changes
    from hiersum.store.topics import latest_root
    from hiersum.workspace.folder import open_workspace

    try:
        start = None if since is None else parse_since(since)
    except HiersumError as error:
        raise click.BadParameter(str(error), param_hint="'--since'") from error
    with open_workspace(folder) as workspace:
        found = changes_since(workspace, start)
        site = latest_root(workspace.store).name
        is_idle = not (found or since)
        earlier = stored_changes(workspace.store, 1, found.run, with_empty=False) if is_idle else []
    if format == "json":
        print_json(found)
    elif format == "text":
        click.echo("\n".join([tally(found), *_details(found), *_hint(earlier)]))
    else:
        render = changes_html.render if format == "html" else changes_markdown.render
        click.echo(render(found, site).encode(), nl=False)


def _hint(earlier: Sequence[Changes]) -> Iterator[str]:
    for last in earlier:
        if last.since:
            yield f"The last change was found on {last.time[:10]}; see --since {last.since}."


def _details(changes: Changes) -> Iterator[str]:
    from hiersum.changes.layout import sections

    for section in sections(changes):
        yield f"\n{click.style(plain(section.heading), bold=True)}  {section.topic}".rstrip()
        yield from (line for item in section.items for line in _lines_of(item))
        if section.more:
            yield f"    and {section.more:,} more"
        yield from (f"    “{plain(quote.text)}”" for quote in section.quotes)


def _lines_of(item: "Item") -> Iterator[str]:
    from hiersum.changes.layout import SIGNS

    heading = f"{SIGNS.get(item.kind, '')} {item.title}"
    yield "  " + "  ".join(plain(part) for part in (heading, item.url, item.note) if part)
    for was, now in item.lines:
        if was and now:
            yield "      was:  " + _highlighted(was, "red", "[-{}-]")
            yield "      now:  " + _highlighted(now, "green", "{{+{}+}}")
        elif was:
            yield "      gone: " + _highlighted(was, "red", "{}")
        else:
            yield "      new:  " + _highlighted(now, "green", "{}")
    if item.more:
        yield f"      and {counted(item.more, 'more change')}"


def _highlighted(pieces: Sequence[Piece], colour: str, brackets: str) -> str:
    """In colour on a terminal, and elsewhere in the brackets of wdiff and git's --word-diff."""
    frame = click.style("{}", fg=colour, bold=True) if sys.stdout.isatty() else brackets
    return "".join(
        (frame if differs else "{}").format(UNSAFE.sub("", text)) for text, differs in pieces
    )

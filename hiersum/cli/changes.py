"""hiersum changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from hiersum.cli.console import print_json
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.model.changes import Changes, PageChange
from hiersum.plain import plain

MARKS = {"added": "+", "removed": "-", "edited": "~"}
PAGES_SHOWN = 10


@click.command()
@workspace_argument
@click.option("--since", type=int, metavar="RUN", help="[default: the run before the latest]")
@click.option("--format", type=one_of("text", "json"), default="text", show_default=True)
def changes(folder: Path, since: int | None, format: str) -> None:
    """Show what changed in each topic."""
    from hiersum.pipeline.changes import changes_since
    from hiersum.workspace.folder import open_workspace

    with open_workspace(folder) as workspace:
        found = changes_since(workspace, since)
    if format == "json":
        print_json(found)
    else:
        click.echo("\n".join([tally(found), *(details(found) if found.since else ())]))


def tally(changes: Changes) -> str:
    if changes.since is None:
        return f"Run {changes.run} is the first: all {len(changes.pages.added):,} pages are new."
    return f"Since run {changes.since}: {changes}."


def details(changes: Changes) -> Iterator[str]:
    titles = {page.url: page.title for kind in MARKS for page in getattr(changes.pages, kind)}
    topics = changes.topics
    for news in topics.changed:
        yield "\n" + click.style(plain(news.name), bold=True) + f"  {news.id}"
        pages = [(mark, url) for kind, mark in MARKS.items() for url in getattr(news, kind)]
        yield from first_few([f"{mark} {plain(titles[url])}  {plain(url)}" for mark, url in pages])
        yield from (f"    “{plain(quote.text)}”" for quote in news.summary)
    if moved := changes.pages.moved:
        yield "\n" + click.style("Moved", bold=True)
        yield from first_few(list(map(move, moved)))
    events = [
        *(f"New: {topic.name} ({topic.id})" for topic in topics.new),
        *(f"Gone: {topic.name} ({topic.id})" for topic in topics.gone),
        *(
            f"{verb}: {topic.name}, into {'; '.join(part.name for part in topic.into)}"
            for verb, regrouped in (("Split", topics.split), ("Merged", topics.merged))
            for topic in regrouped
        ),
    ]
    if events:
        yield "\n" + click.style("Topics", bold=True)
        yield from (f"  {plain(event)}" for event in events)


def move(page: PageChange) -> str:
    way = f"from {page.former_topic or 'no topic'} to {page.topic or 'no topic'}"
    return f"> {plain(page.title)}  {plain(page.url)}  {way}"


def first_few(lines: Sequence[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:PAGES_SHOWN])
    if len(lines) > PAGES_SHOWN:
        yield f"    and {len(lines) - PAGES_SHOWN:,} more"

"""hiersum changes."""

from collections.abc import Iterator
from pathlib import Path

import click

from hiersum.model.changes import Changes
from hiersum.plain import plain

KINDS = ("added", "removed", "edited", "moved")
MARKS = {"added": "+", "removed": "-", "edited": "~"}
PAGES_SHOWN = 10


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--since", type=int, metavar="RUN", help="[default: the run before the latest]")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def changes(folder: Path, since: int | None, format: str) -> None:
    """Show what changed in each topic."""
    from hiersum.export.json import indented
    from hiersum.jobs.changes import changes_since
    from hiersum.jobs.workspace import open_workspace

    with open_workspace(folder) as workspace:
        found = changes_since(workspace, since)
    if format == "json":
        click.echo(indented(found), nl=False)
    else:
        click.echo("\n".join([tally(found), *(details(found) if found.since else ())]))


def tally(changes: Changes) -> str:
    if changes.since is None:
        return f"Run {changes.run} is the first: all {len(changes.pages.added):,} pages are new."
    counts = [f"{len(pages):,} {kind}" for kind in KINDS if (pages := getattr(changes.pages, kind))]
    news = f"pages {', '.join(counts)}" if counts else "no page changed"
    return f"Since run {changes.since}: {news}."


def details(changes: Changes) -> Iterator[str]:
    titles = {page.url: page.title for kind in MARKS for page in getattr(changes.pages, kind)}
    topics = changes.topics
    for news in topics.changed:
        yield "\n" + click.style(plain(news.name), bold=True) + f"  {news.id}"
        pages = [(mark, url) for kind, mark in MARKS.items() for url in getattr(news, kind)]
        yield from (
            f"  {mark} {plain(titles[url])}  {plain(url)}" for mark, url in pages[:PAGES_SHOWN]
        )
        if len(pages) > PAGES_SHOWN:
            yield f"    and {len(pages) - PAGES_SHOWN:,} more"
        yield from (f"    “{plain(quote.text)}”" for quote in news.summary)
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

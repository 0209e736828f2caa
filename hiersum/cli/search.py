"""hiersum search: the pages that best match a query."""

from pathlib import Path

import click

from hiersum.cli.console import print_json
from hiersum.cli.flags import one_of, workspace_argument
from hiersum.cli.show import dim
from hiersum.plain import plain
from hiersum.retrieval import Hit


# A query may begin with a dash, as does the name of a flag that a manual explains.
@click.command(context_settings={"ignore_unknown_options": True})
@workspace_argument
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option("--topic", metavar="TOPIC", help="Search only in this topic, given by id or name.")
@click.option(
    "--limit", type=click.IntRange(min=1), default=10, metavar="N", help="Hits to show [10]."
)
@click.option("--format", type=one_of("text", "json"), default="text", help="[default: text]")
def search(
    folder: Path, words: tuple[str, ...], topic: str | None, limit: int, format: str
) -> None:
    """Find the passages that answer a question, by words and by meaning.

    Put a phrase in quotation marks to find it word for word.
    """
    from hiersum.jobs.search import search

    if len(words) > 1 and (flag := next((w for w in words if w.startswith("--")), None)):
        raise click.UsageError(f"There is no option {flag}; to search for it, quote the query.")
    query = " ".join(words).encode(errors="replace").decode()
    found = search(folder, query, limit, topic)
    if format == "json":
        print_json({"format": 1, "query": query, **found.to_dict()})
        return
    head = [*found.remarks, *(f"Topic: {topic.path} ({topic.id})" for topic in found.topics)]
    click.echo("\n\n".join(filter(None, ["\n".join(map(plain, head)), *map(_shown, found.hits)])))


def _shown(hit: Hit) -> str:
    from hiersum.urls import readable

    place = f"  {plain(hit.topic_path)} ({hit.topic_id})" if hit.topic_path else ""
    title = click.style(plain(hit.title), bold=True) + dim(
        place + "  [weak]" * (hit.match == "weak")
    )
    link = readable(hit.url) if hit.link == hit.url else hit.link
    return f"{title}\n  {dim(plain(link))}\n  {plain(hit.snippet)}"

"""hiersum show: a tree, or one topic of it, on the terminal."""

import shutil
from collections.abc import Iterator, Set
from pathlib import Path

import click

from hiersum.cli.flags import run_flag, workspace_argument
from hiersum.model.tree import NEWEST, Page, Topic, newest_in, titles_in
from hiersum.model.wording import counted
from hiersum.plain import plain

SHORTEST_GIST = 20
"""With fewer columns to spare, an overview would be cut before it says anything."""
ALWAYS_SHOWN = 13
"""The lines of a root and a full top level, which are shown however small the screen is."""
SCREEN = 120, 24
"""The columns and lines that are assumed where the output is no terminal."""


@click.command()
@workspace_argument
@click.argument("topic", required=False)
@click.option(
    "--depth", type=click.IntRange(min=0), default=2, metavar="N", help="Levels to show [2]."
)
@run_flag
def show(folder: Path, topic: str | None, depth: int, run: int | None) -> None:
    """Show the tree of topics.

    With a TOPIC, given by id or name, show its overview, summary, keywords, subtopics and pages.
    """
    from hiersum.workspace.folder import open_workspace
    from hiersum.workspace.history import find_topic, load_tree

    with open_workspace(folder) as workspace:
        _, tree = load_tree(workspace, run)
    if topic is None:
        print_tree(tree.root, depth)
    else:
        print_topic(find_topic(tree, topic), depth)


def print_tree(topic: Topic, depth: int) -> None:
    """A line for each topic, with as much of its overview as fits."""
    click.echo("\n".join(_branches(topic, _opened(topic, depth))))


def _opened(topic: Topic, depth: int) -> set[str]:
    below = (_opened(child, depth - 1) for child in topic.children)
    return {topic.id}.union(*below) if depth else set()


def print_screenful(root: Topic, other_lines: int) -> None:
    """The top level, and the children of its largest topics as far as the screen has room."""
    most = max(ALWAYS_SHOWN, shutil.get_terminal_size(SCREEN).lines - other_lines)
    opened, needed = {root.id}, 1 + len(root.children)
    for topic in sorted(root.children, key=lambda topic: -topic.size):
        if (needed := needed + len(topic.children)) <= most:
            opened.add(topic.id)
    lines = list(_branches(root, opened))
    if len(lines) > most + 1:  # Only the paper's method has so many topics at the top.
        lines[most:] = [dim(f"└─ {len(lines) - most:,} more, which 'hiersum show' lists")]
    click.echo("\n".join(lines))


def _branches(topic: Topic, opened: Set[str], lead: str = "", indent: str = "") -> Iterator[str]:
    yield _headline(topic, lead)
    for child in topic.children if topic.id in opened else ():
        fork, stem = ("└─ ", "   ") if child is topic.children[-1] else ("├─ ", "│  ")
        yield from _branches(child, opened, indent + fork, indent + stem)


def _headline(topic: Topic, lead: str, with_gist: bool = True) -> str:
    from rich.cells import cell_len, set_cell_size

    name, facts = plain(topic.name), f" ({topic.id}, {counted(topic.size, 'page')})"
    room = shutil.get_terminal_size(SCREEN).columns - cell_len(lead + name + facts) - 2
    gist = plain(topic.gist) if with_gist else ""
    if gist and cell_len(gist) > room:
        gist = set_cell_size(gist, room - 1).rstrip() + "…" if room >= SHORTEST_GIST else ""
    return f"{dim(lead)}{click.style(name, bold=True)}{dim(facts)}{'  ' if gist else ''}{gist}"


def print_topic(topic: Topic, depth: int) -> None:
    titles, overview, quoted = titles_in(topic), topic.overview, []
    for quote in topic.quotations:
        source = f"{'The description of' if quote.description else 'From'} {titles.get(quote.url)}"
        quoted += [plain(quote.text), dim(f"  {plain(source)}  {plain(quote.link)}")]
    used = [dim(f"  From {plain(titles.get(url, ''))}  {plain(url)}") for url in overview.sources]
    newest = newest_in(topic) if topic.size > NEWEST else []
    byline = " (written by a model)" if overview.written_by == "model" else ""
    head = [_headline(topic, "", with_gist=False), plain(overview.text + byline), *used]
    _, *below = _branches(topic, _opened(topic, depth))
    click.echo("\n".join(filter(None, (*head, *below))))
    sections = {
        "Examples" if topic.label.example else "Summary": quoted,
        "Keywords": [plain(", ".join(topic.keywords))],
        "Newest": [] if newest == list(topic.pages[:NEWEST]) else list(map(_page_line, newest)),
        "Pages": list(map(_page_line, topic.pages)),
    }
    for heading, lines in sections.items():
        if any(lines):
            click.echo("\n  ".join([f"\n{click.style(heading, bold=True)}", *lines]))


def _page_line(page: Page) -> str:
    return "  ".join(filter(None, (page.date, plain(page.title), dim(plain(page.url)))))


def dim(text: str) -> str:
    return click.style(text, dim=True)

"""hiersum show: a tree, or one topic of it, on the terminal."""

import shutil
from collections.abc import Iterator, Set
from pathlib import Path

import click

from hiersum.cli.flags import run_flag, workspace_argument
from hiersum.model.tree import Topic
from hiersum.model.wording import counted
from hiersum.plain import plain

SHORTEST_LABEL = 20
"""With fewer columns to spare, a label would be cut before it says anything."""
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

    With a TOPIC, given by id or name, show its summary, keywords, subtopics and pages.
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
    """A line for each topic, with as much of its label as fits."""
    opened, level = set(), [topic]
    while level and depth:
        opened |= {each.id for each in level}
        level, depth = [child for each in level for child in each.children], depth - 1
    click.echo("\n".join(_branches(topic, opened)))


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


def _headline(topic: Topic, lead: str) -> str:
    from rich.cells import cell_len, set_cell_size

    name, facts = plain(topic.name), f" ({topic.id}, {counted(topic.size, 'page')})"
    room = shutil.get_terminal_size(SCREEN).columns - cell_len(lead + name + facts) - 2
    label = plain(topic.label.text)
    if cell_len(label) > room:
        label = set_cell_size(label, room - 1).rstrip() + "…" if room >= SHORTEST_LABEL else ""
    return f"{dim(lead)}{click.style(name, bold=True)}{dim(facts)}{'  ' if label else ''}{label}"


def print_topic(topic: Topic, depth: int) -> None:
    print_tree(topic, depth)
    lines = ["", click.style("Summary", bold=True)]
    for quote in dict.fromkeys([topic.label, *topic.summary]):
        lines += [f"  {plain(quote.text)}", f"    {dim(plain(quote.url))}"]
    if topic.keywords:
        lines += ["", click.style("Keywords", bold=True), f"  {plain(', '.join(topic.keywords))}"]
    if topic.pages:
        lines += ["", click.style("Pages", bold=True)]
        lines += [f"  {plain(page.title)}  {dim(plain(page.url))}" for page in topic.pages]
    click.echo("\n".join(lines))


def dim(text: str) -> str:
    return click.style(text, dim=True)

"""hiersum evaluate: the papers' measures."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from hiersum.cli.console import print_json, showing_progress
from hiersum.cli.flags import one_of
from hiersum.plain import plain

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("subject", metavar="DIR|DIGEST", type=PATH)
@click.option("--compare", is_flag=True, help="Measure every kind of text unit by each linkage.")
@click.option("--topics", type=PATH, metavar="CSV", help="Compare with your own: URL and topic.")
@click.option("--judges", type=PATH, metavar="CSV", help="Judges' scores for a DIGEST's sentences.")
@click.option("--format", type=one_of("text", "json"), default="text")
def evaluate(
    subject: Path, compare: bool, topics: Path | None, judges: Path | None, format: str
) -> None:
    """Measure a workspace's hierarchies or topics, or a digest that was saved as JSON."""
    from hiersum.jobs.evaluate import evaluate_digest, evaluate_hierarchies, evaluate_topics

    if sum(map(bool, (compare, topics, judges))) > 1:
        raise click.UsageError("Give only one of --compare, --topics and --judges.")
    if subject.is_file() and not judges:
        raise click.UsageError("A digest is measured against judges; give --judges.")
    if judges:
        result = evaluate_digest(subject, judges)
    elif topics:
        result = evaluate_topics(subject, topics)
    else:
        with showing_progress() as progress:
            result = evaluate_hierarchies(subject, compare, progress)
    if format == "json":
        print_json(result)
    else:
        mean = [{"topic": "(mean)"} | result["mean"]] if "mean" in result else []
        click.echo("\n".join(_aligned(result["rows"] + mean)))


def _aligned(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A header and the rows: words to the left of their columns, and numbers to the right."""
    from rich.cells import cell_len

    columns = []
    for name in rows[0]:
        cells = [name, *(_written(row.get(name, "")) for row in rows)]
        is_number = any(isinstance(row.get(name), int | float) for row in rows)
        width = max(map(cell_len, cells))
        gaps = ((cell, " " * (width - cell_len(cell))) for cell in cells)
        columns.append([gap + cell if is_number else cell + gap for cell, gap in gaps])
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _written(cell: object) -> str:
    if cell is None:
        return "-"
    return f"{cell:.3f}" if isinstance(cell, float) else plain(str(cell))

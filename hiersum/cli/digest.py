"""hiersum digest: one summary of several articles."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, get_args

import click

from hiersum.cli.show import dim
from hiersum.model.digest import Chosen, Digest
from hiersum.options import DigestMethod, Weights
from hiersum.plain import plain


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--length", metavar="N|P%", help="Sentences, as a count or a share of all [5].")
@click.option("--topic", metavar="TOPIC", help="With a workspace: one topic, by id or name.")
@click.option("--method", type=click.Choice(get_args(DigestMethod), case_sensitive=False))
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
)
@click.option("--min-words", type=int, metavar="N", help="Ignore shorter sentences [3].")
@click.option(
    "--redundancy",
    type=float,
    metavar="X",
    help="Refuse a sentence this like a chosen one, 0 to 1.",
)
@click.option("--k", type=int, metavar="N", help="The paper's methods: how many sub-events [6].")
@click.option(
    "--weights",
    type=click.Choice(get_args(Weights), case_sensitive=False),
    help="The paper's methods: how words are weighted [isf].",
)
@click.option("--seed", type=int, metavar="N", help="With random: the seed [0].")
@click.option(
    "--scores",
    metavar="CSV",
    help="With sas, hsa or rr: people's scores by sentence and sub-event.",
)
def digest(sources: tuple[str, ...], format: str, **options: Any) -> None:
    """Summarize several articles on one subject, sub-event by sub-event.

    A SOURCE is a URL, whose links are not followed, an HTML or text file, a folder or a workspace.
    """
    from hiersum.export.json import indented
    from hiersum.jobs import digest as job

    result = job.digest(sources, options)
    if format == "json":
        click.echo(indented(result).encode(), nl=False)
    elif format == "markdown":
        click.echo("\n\n".join(as_markdown(result)).encode())
    else:
        click.echo("\n\n".join(as_text(result)))


def sections(result: Digest) -> Iterator[tuple[str, Iterator[Chosen]]]:
    for number, sentences in groupby(result.sentences, key=lambda sentence: sentence.subevent):
        yield result.subevents[number].name, sentences


def as_text(result: Digest) -> Iterator[str]:
    for name, sentences in sections(result):
        lines = [click.style(plain(name), bold=True)]
        for sentence in sentences:
            source = f"{plain(sentence.url)} ({sentence.score:.2f})"
            lines += [f"  {plain(sentence.text)}", f"    {dim(source)}"]
        yield "\n".join(lines)


def as_markdown(result: Digest) -> Iterator[str]:
    from hiersum.export.markdown import escape, link

    for name, sentences in sections(result):
        yield f"## {escape(name)}"
        yield "\n".join(
            f"- {escape(sentence.text)} ({link('source', sentence.url)}, {sentence.score:.2f})"
            for sentence in sentences
        )

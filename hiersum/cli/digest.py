"""hiersum digest: one summary of several articles."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, get_args

import click

from hiersum.cli.console import print_json
from hiersum.cli.flags import COSINE, PapersApart, one_of, usage_errors
from hiersum.cli.show import dim
from hiersum.describe.digest import Chosen, Digest
from hiersum.options import MAX_K, DigestMethod, Weights
from hiersum.plain import plain


@click.command(cls=PapersApart)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--length", metavar="N|P%", help="Sentences, as a count or a share of all [5].")
@click.option("--topic", metavar="TOPIC", help="With a workspace: one topic, by id or name.")
@click.option("--method", type=one_of(*get_args(DigestMethod)))
@click.option("--format", type=one_of("text", "markdown", "json"), default="text")
@click.option(
    "--min-words", type=click.IntRange(1), metavar="N", help="Ignore shorter sentences [3]."
)
@click.option(
    "--redundancy",
    type=COSINE,
    metavar="X",
    help="Refuse a sentence this like a chosen one, 0 to 1.",
)
@click.option(
    "--k",
    type=click.IntRange(1, MAX_K),
    metavar="N",
    help="The paper's methods: how many sub-events [6].",
)
@click.option(
    "--weights",
    type=one_of(*get_args(Weights)),
    help="The paper's methods: how words are weighted [isf].",
)
@click.option("--seed", type=click.IntRange(0), metavar="N", help="With random: the seed [0].")
@click.option(
    "--scores",
    metavar="CSV",
    help="With sas, hsa or rr: people's scores by sentence and sub-event.",
)
def digest(sources: tuple[str, ...], format: str, **options: Any) -> None:
    """Summarize several articles on one subject, sub-event by sub-event.

    A SOURCE is a URL, whose links are not followed, an HTML or text file, a folder or a workspace.
    """
    from hiersum.jobs import digest as job
    from hiersum.pipeline.digest import digest_options

    with usage_errors():
        settings = digest_options(options)
    result = job.digest(sources, settings)
    if format == "json":
        print_json(result)
    elif format == "markdown":
        click.echo("\n\n".join(_as_markdown(result)).encode())
    else:
        click.echo("\n\n".join(_as_text(result)))


def _sections(result: Digest) -> Iterator[tuple[str, Iterator[Chosen]]]:
    for number, sentences in groupby(result.sentences, key=lambda sentence: sentence.subevent):
        yield result.subevents[number].name, sentences


def _as_text(result: Digest) -> Iterator[str]:
    for name, sentences in _sections(result):
        lines = [click.style(plain(name), bold=True)]
        for sentence in sentences:
            source = f"{plain(sentence.link)} ({sentence.score:.2f})"
            lines += [f"  {plain(sentence.text)}", f"    {dim(source)}"]
        yield "\n".join(lines)


def _as_markdown(result: Digest) -> Iterator[str]:
    from hiersum.export.markdown import escape, link

    for name, sentences in _sections(result):
        yield f"## {escape(name)}"
        yield "\n".join(
            f"- {escape(sentence.text)} ({link('source', sentence.link)}, {sentence.score:.2f})"
            for sentence in sentences
        )

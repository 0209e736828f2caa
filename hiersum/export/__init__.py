"""One module for each output format."""

from collections.abc import Callable

from hiersum.export import csv, graphml, json, llms_txt, markdown, opml, report
from hiersum.model.publication import Publication
from hiersum.options import Format

FORMATS: dict[Format, Callable[[Publication], str]] = {
    "json": json.render,
    "html": report.render,
    "markdown": markdown.render,
    "llms-txt": llms_txt.render,
    "opml": opml.render,
    "csv": csv.render,
    "graphml": graphml.render,
}


def render(publication: Publication, format: Format, words: int | None = None) -> str:
    """The text of a file in this format. `words` is a budget, for llms-txt alone."""
    return llms_txt.render(publication, words) if words else FORMATS[format](publication)

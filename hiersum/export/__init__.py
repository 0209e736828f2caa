"""One module for each output format, which is loaded only when it is asked for.

A module's `render` takes a `Publication`, and gives the text, or its pieces if it may be large.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from hiersum.export.publication import Need, Publication


class Format(NamedTuple):
    module: str
    needs: tuple[Need, ...] = ()
    """What it draws on beside the tree."""


FORMATS = {
    "json": Format("json"),
    "html": Format("html"),
    "markdown": Format("markdown"),
    "llms-txt": Format("llms_txt", ("notes",)),
    "llms-full": Format("llms_full", ("pages",)),
    "chunks": Format("chunks", ("pages",)),
    "opml": Format("opml"),
    "csv": Format("csv"),
    "inventory": Format("inventory", ("pages", "graph", "audit")),
    "graphml": Format("graphml", ("pages", "graph")),
}


def stream(publication: Publication, format: str, words: int | None = None) -> Iterable[str]:
    """The text of a file in this format, piece by piece. `words` is a budget, for llms-txt."""
    module = import_module(f"{__name__}.{FORMATS[format].module}")
    text = module.render(publication, words) if words else module.render(publication)
    return [text] if isinstance(text, str) else text


def render(publication: Publication, format: str, words: int | None = None) -> str:
    return "".join(stream(publication, format, words))

"""The Python interface. Each function loads the heavy libraries only when it is called."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from hiersum.describe.digest import Digest
from hiersum.errors import HiersumError
from hiersum.model.crawl import Body
from hiersum.model.tree import Tree
from hiersum.options import BUILDING, Invocation, Settings, check_keys
from hiersum.retrieval import Hit

Source = str | os.PathLike[str]
SETTINGS = sorted({*Settings.__struct_fields__} - {"sources", "store_schema"})


@dataclass(frozen=True)
class Document:
    """A page that is already at hand."""

    url: str
    html: str | bytes


def run(
    sources: Source | Iterable[Source],
    output: Source | None = None,
    *,
    headers: str | Iterable[str] = (),
    fresh: bool = False,
    quick: bool = False,
    model: str | None = None,
    model_url: str | None = None,
    dask: str | None = None,
    **settings: Any,
) -> Tree:
    """Crawl a site, build or update its tree, and write the workspace's files.

    `settings` are the keys of hiersum.toml, and `headers` are "Name: value" strings.
    """
    from hiersum.jobs.run import run

    check_keys(settings, SETTINGS, "run")
    invocation = Invocation(listed(headers), fresh, quick, model, model_url, dask)
    return run(listed(sources), Path(output) if output else None, settings, invocation).tree


def crawl(
    sources: Source | Iterable[Source],
    output: Source | None = None,
    *,
    headers: str | Iterable[str] = (),
    quick: bool = False,
    dask: str | None = None,
    **settings: Any,
) -> Path:
    """Fetch or refresh a site's pages, and give the folder of their workspace."""
    from hiersum.jobs.crawl import crawl

    check_keys(settings, SETTINGS, "crawl")
    invocation = Invocation(listed(headers), quick=quick, dask=dask)
    return crawl(listed(sources), Path(output) if output else None, settings, invocation)[0]


def build(
    workspace: Source,
    *,
    fresh: bool = False,
    model: str | None = None,
    model_url: str | None = None,
    dask: str | None = None,
    **settings: Any,
) -> Tree:
    """Build or update the tree of the pages that a workspace holds."""
    from hiersum.jobs.build import build

    check_keys(settings, BUILDING, "build")
    invocation = Invocation(fresh=fresh, model=model, model_url=model_url, dask=dask)
    return build(Path(workspace), settings, invocation).tree


def load(workspace: Source, run: int | None = None) -> Tree:
    """The latest tree of a workspace, or that of a kept run."""
    from hiersum.workspace.folder import open_workspace
    from hiersum.workspace.history import load_tree

    with open_workspace(Path(workspace)) as opened:
        return load_tree(opened, run)[1]


def search(
    workspace: Source, query: str, limit: int = 10, *, topic: str | None = None
) -> list[Hit]:
    """The pages that best match a query, best first. A `topic` is given by id or name."""
    from hiersum.jobs.search import search

    if not (isinstance(query, str) and isinstance(limit, Integral) and limit > 0):
        raise HiersumError("search: give the query as a str, and a limit of 1 or more.")
    return list(search(Path(workspace), query, limit, topic).hits)


def summarize(documents: Iterable[Document], **settings: Any) -> Tree:
    """The tree of pages that are already at hand. Nothing is fetched or written."""
    from hiersum.jobs.summarize import summarize

    check_keys(settings, BUILDING, "summarize")
    return summarize(list(map(body_of, documents)), settings)


def digest(sources: Source | Iterable[Source], **options: Any) -> Digest:
    """One summary of several articles. `options` are the flags of `hiersum digest`."""
    from hiersum.jobs.digest import digest
    from hiersum.pipeline.digest import digest_options

    return digest(listed(sources), digest_options(options))


def listed(given: Source | Iterable[Source]) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [os.fspath(each) for each in several]


def body_of(document: Document) -> Body:
    if not (isinstance(document.url, str) and isinstance(document.html, str | bytes)):
        raise HiersumError(f"{document.url}: a Document takes a str, and its HTML as str or bytes.")
    if isinstance(document.html, bytes):
        return Body(document.url, document.url, document.html, "text/html")
    content = document.html.encode(errors="replace")
    return Body(document.url, document.url, content, "text/html; charset=utf-8")

"""The Python interface. Each function loads the heavy libraries only when it is called."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hiersum.model.crawl import Body
from hiersum.model.digest import Digest
from hiersum.model.tree import Tree

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Document:
    """A page that is already at hand."""

    url: str
    html: str | bytes


def run(
    sources: Source | Iterable[Source],
    output: Source | None = None,
    *,
    headers: Sequence[str] = (),
    fresh: bool = False,
    dask: str | None = None,
    **settings: Any,
) -> Tree:
    """Crawl a site, build or update its tree, and write the workspace's files.

    `settings` are the keys of hiersum.toml, and `headers` are "Name: value" strings.
    """
    from hiersum.jobs.run import run

    folder = Path(output) if output else None
    return run(listed(sources), folder, settings, headers=headers, fresh=fresh, dask=dask).tree


def crawl(
    sources: Source | Iterable[Source],
    output: Source | None = None,
    *,
    headers: Sequence[str] = (),
    dask: str | None = None,
    **settings: Any,
) -> Path:
    """Fetch or refresh a site's pages, and give the folder of their workspace."""
    from hiersum.jobs.crawl import crawl_into
    from hiersum.jobs.workspace import claim_workspace

    with claim_workspace(listed(sources), Path(output) if output else None, settings) as workspace:
        crawl_into(workspace, headers=headers, dask=dask)
        return workspace.folder


def build(
    workspace: Source, *, fresh: bool = False, dask: str | None = None, **settings: Any
) -> Tree:
    """Build or update the tree of the pages that a workspace holds."""
    from hiersum.jobs.build import build_in
    from hiersum.jobs.workspace import claim_workspace

    with claim_workspace([], Path(workspace), settings) as claimed:
        return build_in(claimed, fresh, dask).tree


def load(workspace: Source, run: int | None = None) -> Tree:
    """The latest tree of a workspace, or that of a kept run."""
    from hiersum.jobs.history import load_tree
    from hiersum.jobs.workspace import open_workspace

    with open_workspace(Path(workspace)) as opened:
        return load_tree(opened, run)[1]


def summarize(documents: Iterable[Document], **settings: Any) -> Tree:
    """The tree of pages that are already at hand. Nothing is fetched or written."""
    from hiersum.jobs.summarize import summarize

    return summarize(list(map(body_of, documents)), settings)


def digest(sources: Source | Iterable[Source], **options: Any) -> Digest:
    """One summary of several articles. `options` are the flags of `hiersum digest`."""
    from hiersum.jobs.digest import digest

    return digest(listed(sources), options)


def listed(sources: Source | Iterable[Source]) -> list[str]:
    several = [sources] if isinstance(sources, str | os.PathLike) else sources
    return [os.fspath(source) for source in several]


def body_of(document: Document) -> Body:
    if isinstance(document.html, bytes):
        return Body(document.url, document.url, document.html, "text/html")
    content = document.html.encode(errors="replace")
    return Body(document.url, document.url, content, "text/html; charset=utf-8")

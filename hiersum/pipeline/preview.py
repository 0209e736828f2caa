"""A tree of the pages that a first crawl has brought so far."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from hiersum.model.work import Executor, Pulse
from hiersum.options import Invocation, Settings
from hiersum.pipeline.stored import PageReader, Rules
from hiersum.pipeline.tree import build_tree
from hiersum.report import preview
from hiersum.store.frontier import count_pages
from hiersum.workspace.files import write_atomically
from hiersum.workspace.folder import Workspace


def write_preview(workspace: Workspace, crawl: int, rules: Rules, pulse: Pulse) -> None:
    """With default settings, which ask no model. It is given up if the crawl ends first."""
    store, executor = workspace.store, Executor(progress=lambda stage, done, total: pulse())
    done, found = count_pages(store, crawl)
    with _without_warnings():
        site = PageReader(store, workspace.settings, executor).site(crawl, rules)
        root = build_tree(site, Settings(), Invocation(), executor).root
    file = workspace.folder / preview.FILE
    write_atomically(file, preview.render(root, found - done))
    workspace.invocation.progress(f"A partial preview is in {file}", 1, 1)


@contextmanager
def _without_warnings() -> Iterator[None]:
    """What is amiss with a part of the site may not be with the whole, and the build will say."""
    logger = logging.getLogger("hiersum")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)

"""The pages that a digest is made of."""

import logging
from collections.abc import Sequence
from pathlib import Path

from hiersum.errors import HiersumError
from hiersum.jobs.crawling.fetch import fetch
from hiersum.jobs.history import find_topic, load_tree
from hiersum.jobs.reading import read_documents
from hiersum.jobs.settings_file import is_workspace
from hiersum.jobs.stored import read_site
from hiersum.jobs.workspace import open_workspace
from hiersum.model.content import Content
from hiersum.model.crawl import Body
from hiersum.model.tree import urls_in

logger = logging.getLogger(__name__)


def read_articles(sources: Sequence[str], topic: str | None) -> list[Content]:
    """In the order of their URLs, so that the order of the sources does not matter."""
    if not sources:
        raise HiersumError("There is nothing to digest; give URLs, files or a folder.")
    if topic is None and not any(map(is_workspace, sources)):
        return articles_in(fetch(sources))
    if len(sources) > 1:
        raise HiersumError("A workspace is digested alone; give it as the only source.")
    with open_workspace(Path(sources[0])) as workspace:
        record, tree = load_tree(workspace)
        top = tree.root if topic is None else find_topic(tree, topic)
        site = read_site(workspace.store, record.crawl, record.settings.omit)
    urls = urls_in(top)
    return [page for page in site.pages if page.url in urls]


def articles_in(bodies: Sequence[Body]) -> list[Content]:
    site = read_documents(bodies)
    for page in site.unplaced:
        logger.warning("%s was left out: %s.", page.url, page.reason)
    return site.pages

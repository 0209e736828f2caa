"""One summary of several articles."""

import logging
from collections.abc import Sequence
from pathlib import Path

from hiersum.describe.digest import Digest
from hiersum.errors import HiersumError
from hiersum.ingest.fetch import fetch
from hiersum.model.content import Content
from hiersum.model.crawl import Body
from hiersum.model.tree import urls_in
from hiersum.options import DigestOptions
from hiersum.pipeline.digest import digest_of
from hiersum.pipeline.reading import read_documents
from hiersum.pipeline.stored import read_site
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import find_topic, load_tree
from hiersum.workspace.settings_file import is_workspace

logger = logging.getLogger(__name__)


def digest(sources: Sequence[str], settings: DigestOptions) -> Digest:
    return digest_of(_read_articles(sources, settings.topic), settings)


def _read_articles(sources: Sequence[str], topic: str | None) -> list[Content]:
    """In the order of their URLs, so that the order of the sources does not matter."""
    if not sources:
        raise HiersumError("There is nothing to digest; give URLs, files or a folder.")
    if topic is None and not any(map(is_workspace, sources)):
        return _articles_in(fetch(sources))
    if len(sources) > 1:
        raise HiersumError("A workspace is digested alone; give it as the only source.")
    with open_workspace(Path(sources[0])) as workspace:
        record, tree = load_tree(workspace)
        top = tree.root if topic is None else find_topic(tree, topic)
        site = read_site(workspace.store, record)
        return list(site.whole(sorted(urls_in(top) & site.by_url.keys())))


def _articles_in(bodies: Sequence[Body]) -> list[Content]:
    site = read_documents(bodies)
    for page in site.unplaced:
        logger.warning("%s was left out: %s.", page.url, page.reason)
    return site.pages

"""Comparing the latest builds of two workspaces."""

import logging
from pathlib import Path

from hiersum.compare import Comparison, Page, Site, compare_sites
from hiersum.export.paths import topic_paths
from hiersum.meaning import embedder
from hiersum.model.reasons import Reason
from hiersum.pipeline.stored import read_site
from hiersum.store.content import skipped_pages
from hiersum.urls import common_path, is_web
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import find_run, load_snapshot
from hiersum.workspace.settings_file import read_settings

CUT_SHORT = (Reason.MAX_PAGES, Reason.MAX_DEPTH)
SERVED = (Reason.COPY, Reason.CANONICAL, Reason.NOINDEX, Reason.NO_TEXT, Reason.NOT_A_PAGE)
"""Why a URL that a site answers itself may have given no page."""

log = logging.getLogger(__name__)


def compare_workspaces(old: Path, new: Path) -> tuple[Comparison, Site, Site]:
    """By the vectors that the new one's settings name."""
    sites = _site_in(old), _site_in(new)
    return compare_sites(*sites, embedder(read_settings(new).embeddings)), *sites


def _site_in(folder: Path) -> Site:
    with open_workspace(folder) as workspace:
        run, store = find_run(workspace), workspace.store
        site, root = read_site(store, run), load_snapshot(workspace, run).root
        skipped = skipped_pages(store, run.crawl)
        pages = [
            Page(p.url, p.title, [b.text for b in p.blocks], p.language, p.kind == "listing")
            for p in site.whole(site.by_url)
        ]
    # A scan or a gallery has no text, and yet an address that must lead somewhere.
    pages += [Page(page.url, page.title) for page in site.unplaced if page.code != Reason.OMITTED]
    pages += [Page(page.url, "") for page in skipped if page.code == Reason.NO_TEXT]
    if any(page.code in CUT_SHORT for page in skipped):
        log.warning(
            "The crawl of %s was cut short, so pages may only seem to lack a partner.", folder
        )
    served = [page.url for page in skipped if page.code in (*SERVED, *CUT_SHORT)]
    folders = [source for source in run.settings.sources if not is_web(source)]
    saved = [page.url.rpartition("/")[0] for page in pages if not is_web(page.url)]
    return Site(
        sorted(pages, key=lambda page: page.url),
        root,
        {topic.id: path for path, topic in topic_paths(root)},
        {page.url: page.target for page in skipped if page.target},
        served + [page.url for page in site.unplaced],
        common_path([*saved, *(Path(source).as_uri() for source in folders)]),
    )

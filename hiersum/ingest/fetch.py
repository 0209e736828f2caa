"""Pages for one use, with no workspace."""

import logging
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hiersum.errors import HiersumError
from hiersum.ingest.gather import gather
from hiersum.ingest.saved import saved_pages
from hiersum.ingest.stats import nothing_read
from hiersum.model.crawl import Body
from hiersum.model.frontier import Assignment, Resource
from hiersum.model.reasons import Reason
from hiersum.options import Invocation, Settings
from hiersum.sources import normal_source
from hiersum.store.aliases import ends_of
from hiersum.store.content import read_bodies
from hiersum.store.database import Location, Store
from hiersum.urls import is_web

logger = logging.getLogger(__name__)


def fetch(given: Sequence[str]) -> list[Body]:
    """The pages of these sources, in the order given. No link is followed."""
    sources = list(map(normal_source, given))
    from_web = _fetch_urls([source for source in sources if is_web(source)])
    bodies: dict[str, Body] = {}
    missed = []
    for source in sources:
        for page, body in [from_web[source]] if is_web(source) else saved_pages(Path(source)):
            if body:
                bodies[body.url] = body
            elif is_web(source) or page.reason != Reason.NOT_A_PAGE or Path(source).is_file():
                missed.append(page)
    if not bodies:
        raise HiersumError(nothing_read(missed))
    for page in missed:
        logger.warning("%s was not read: %s.", page.url, page.why)
    return list(bodies.values())


def _fetch_urls(urls: Sequence[str]) -> dict[str, tuple[Resource, Body | None]]:
    """For each URL, the page where it ends."""
    if not urls:
        return {}
    with (
        TemporaryDirectory() as folder,
        closing(Store(Location.of_file(Path(folder, "pages.sqlite")))) as store,
    ):
        store.prepare()
        pages = gather(store, Assignment(1, None, Settings()), urls, Invocation()).pages
        indexed = [page.version for page in pages.values() if page.is_indexed and page.version]
        bodies = {body.url: body for body in read_bodies(store, indexed)}
    leads = ends_of(pages)
    ends = {url: pages.get(leads.get(url, url), pages[url]) for url in urls}
    return {url: (page, bodies.get(page.url)) for url, page in ends.items()}

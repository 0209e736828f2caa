"""The spider. By itself: scrapy crawl site -a url=https://example.org/docs/ -O pages.jsonl"""

from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scrapy import Spider
from scrapy.exceptions import UsageError

from hiersum.decode import decode
from hiersum.model.frontier import Assignment, Visit
from hiersum.options import Settings
from hiersum.store.database import Location, Store
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, normal

from ..walk import Walk


class SiteSpider(Spider):
    """It does an assignment in a store. Given only a URL, it yields that site's pages as items."""

    name = "site"

    def __init__(
        self, url: str = "", work: tuple[Location, Assignment] | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.url, self.work = normal(url) or "", work
        if not work and not is_web(self.url):
            raise UsageError("Name the site to crawl: -a url=https://example.org/docs/")

    async def start(self) -> AsyncIterator[dict[str, Any]]:
        if self.work:
            async for _ in self.visits(*self.work):
                pass
            return
        with TemporaryDirectory() as folder:
            location = Location.of_file(Path(folder, "frontier.sqlite"))
            with closing(Store(location)) as store:
                store.prepare()
            assignment = Assignment(1, None, Settings(sources=(self.url,)))
            async for visit in self.visits(location, assignment):
                if visit.page.is_indexed and (body := visit.body):
                    html = decode(body.content, body.content_type)
                    yield {"url": body.url, "html": html, "links": visit.preparse.links}
                elif visit.page.reason:
                    self.logger.info("Passed over %s: %s", visit.page.url, visit.page.why)

    async def visits(self, location: Location, assignment: Assignment) -> AsyncIterator[Visit]:
        with closing(Store(location)) as store:
            frontier = Frontier(store, assignment.run, assignment.previous)
            async for visit in Walk(self.crawler, frontier, assignment).visits():
                yield visit

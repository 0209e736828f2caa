"""Which URLs belong to the crawl."""

from collections.abc import Container, Iterable

from hiersum.model.frontier import is_excluded
from hiersum.model.reasons import Reason
from hiersum.options import Settings
from hiersum.read.formats import reader_by_name
from hiersum.read.formats.actions import url_acts
from hiersum.read.formats.sniffing import names_no_page
from hiersum.urls import origin, twins, without_route


class Scope:
    """The folders of the start URLs, under each name that their hosts go by."""

    def __init__(
        self, settings: Settings, folders: Iterable[str] = (), is_signed_in: bool = False
    ) -> None:
        self.settings, self.is_signed_in = settings, is_signed_in
        self.listed: Container[str] = ()
        """The pages that sitemaps name."""
        self.set_folders(folders)

    def set_folders(self, folders: Iterable[str]) -> None:
        self.folders = tuple(sorted(set(folders)))
        self.twins = {twin: folder for folder in self.folders for twin in twins(folder)}
        self.twin_folders = tuple(self.twins)

    def __contains__(self, url: str) -> bool:
        return self.spelling(url) is not None

    def spelling(self, url: str) -> str | None:
        """The URL to ask for, if a link is ours."""
        if (inside := f"{url}/").startswith(self.folders):
            return url
        if not inside.startswith(self.twin_folders):
            return None
        twin = next(filter(inside.startswith, self.twin_folders))
        return origin(self.twins[twin]) + url.removeprefix(origin(twin))

    def skip_reason(self, url: str) -> Reason | None:
        """Why this URL is not to be read."""
        if url not in self:
            return Reason.OFF_SITE
        if is_excluded(url, self.settings):
            return Reason.EXCLUDED
        if url_acts(url, self.is_signed_in, url in self.listed):
            return Reason.ACTION
        url = without_route(url)
        if names_document(url):
            return None if self.settings.documents else Reason.DOCUMENT
        return Reason.NOT_A_PAGE if names_no_page(url) else None


def names_document(url: str) -> bool:
    return bool((reader := reader_by_name(url)) and reader.is_document)


def scope_folder(start: str, landing: str, links: Iterable[str]) -> str:
    """The folder that a crawl stays in, given where its start URL led and the links there."""
    start, landing = without_route(start), without_route(landing)
    path = start.partition("?")[0].removeprefix(origin(start))
    meant = (origin(landing) + path).removesuffix("/") + "/"
    if landing.startswith(meant):
        return meant
    # "/docs" is a folder if there are pages below it, and else a page among its siblings.
    page = landing.partition("?")[0]
    below = tuple(f"{name}/" for name in (page, *twins(page)))
    if not page.endswith("/") and any(link.startswith(below) for link in links):
        return page + "/"
    return page.rpartition("/")[0] + "/"

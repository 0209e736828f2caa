"""Which URLs belong to the crawl."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from hiersum.model.frontier import is_excluded
from hiersum.model.reasons import Reason
from hiersum.options import Settings
from hiersum.text.readers import reader_by_name
from hiersum.urls import origin, secure_twin, without_route

# Not worth a request. Any other URL is judged by the type that it is served with.
NO_PAGE = re.compile(
    r"[^?]*/[^/?:]*\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|flac|webm"
    r"|mov|avi|mkv|pdf|epub|docx?|xlsx?|pptx?|od[tsp]|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi"
    r"|deb|rpm|whl|jar|woff2?|ttf)",
    re.IGNORECASE,
)


@dataclass
class Scope:
    settings: Settings
    folders: tuple[str, ...] = ()

    def __contains__(self, url: str) -> bool:
        return url.startswith(self.folders) or f"{url}/" in self.folders

    def spelling(self, url: str) -> str | None:
        """The URL to ask for, if a link is ours. Sites keep old links to themselves by HTTP."""
        return url if url in self else twin if (twin := secure_twin(url)) in self else None

    def skip_reason(self, url: str) -> Reason | None:
        """Why this URL is not to be asked for."""
        if url not in self:
            return Reason.OFF_SITE
        if is_excluded(url, self.settings):
            return Reason.EXCLUDED
        url = without_route(url)
        if (reader := reader_by_name(url)) and reader.is_document:
            return None if self.settings.documents else Reason.DOCUMENT
        return Reason.NOT_A_PAGE if NO_PAGE.fullmatch(url) else None


def scope_folder(start: str, landing: str, links: Iterable[str]) -> str:
    """The folder that a crawl stays in, given where its start URL led and the links there."""
    start, landing = without_route(start), without_route(landing)
    path = start.partition("?")[0].removeprefix(origin(start))
    meant = (origin(landing) + path).removesuffix("/") + "/"
    if landing.startswith(meant):
        return meant
    # "/docs" is a folder if there are pages below it, and else a page among its siblings.
    page = landing.partition("?")[0]
    if not page.endswith("/") and any(link.startswith(page + "/") for link in links):
        return page + "/"
    return page.rpartition("/")[0] + "/"

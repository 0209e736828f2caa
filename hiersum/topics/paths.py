"""What a URL says of a page's place in its site."""

import re
from urllib.parse import unquote

ENDINGS = re.compile(r"(?:\.(?:[sx]?html?|php|aspx?))+$")
ROUTE = re.compile(r"/?(?:index\.html?)?#(?:!/?|/)")
"""Where a script's route begins, as in /#/guide."""
PAGE_NUMBER = re.compile(
    r"/(?:(?:page|pagina|seite|p)[/-]?|index[-_]?)?\d{1,3}(?=$|\?)"
    r"|[?&](?:paged?|pg|start|offset)=\d+|[-_](?:page|p)[-_]?\d+$"
)
DATE = re.compile(r"(?:/|[?&]m=)(?:19|20)\d\d(?:[/_-]?[01]?\d(?:[/-]?[0-3]?\d)?)?(?:_archive)?$")


def node(url: str) -> str:
    """One name for a page and the folder that it heads: a/b, a/b.html and a/b/index.html."""
    path = ROUTE.sub("/", url) if "#" in url else url
    return ENDINGS.sub("", path).removesuffix("/index").removesuffix("/")


def series(url: str) -> str:
    """One name for all the pages of a list."""
    return PAGE_NUMBER.sub("", node(url).replace("/?", "?")).removesuffix("/")


def is_date(key: str) -> bool:
    """Whether a node is that of a year, a month or a day."""
    return bool(DATE.search(key))


def folder_name(key: str) -> str:
    words = re.sub(r"[-_\s]+", " ", unquote(key.rpartition("/")[2])).strip()
    # With a dot, it is the name of a host or a package.
    return words if "." in words or key.count("/") <= 2 else words[:1].upper() + words[1:]

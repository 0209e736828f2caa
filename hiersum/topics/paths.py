"""What a URL says of a page's place in its site."""

import re
from urllib.parse import unquote

ENDINGS = re.compile(r"(?:\.(?:[sx]?html?|php|aspx?))+$")
ROUTE = re.compile(r"/?(?:index\.html?)?#(?:!/?|/)")
"""Where a script's route begins, as in /#/guide."""
FURTHER_PAGE = re.compile(
    r"/(?:page|pagina|seite|strona|p)[/-]?\d+\b.*|/index[-_.@\d][^/]*$|[-_]p(?:age)?[-_]?\d+$"
    r"|[?&](?:paged?|pg|start|offset|(?:sort|order|filter|view)\w*)=[^&]*"
)
"""What sets a list's further pages, and its other orders, apart from its first."""
DATE = re.compile(r"(?:/|[?&]m=)(?:19|20)\d\d(?:[/_-]?[01]?\d(?:[/-]?[0-3]?\d)?)?(?:_archive)?$")


def node(url: str) -> str:
    """One name for a page and the folder that it heads: a/b, a/b.html and a/b/index.html."""
    path = ROUTE.sub("/", url) if "#" in url else url
    return ENDINGS.sub("", path).removesuffix("/index").removesuffix("/")


def series(url: str) -> str:
    """One name for all the pages of a list."""
    return FURTHER_PAGE.sub("", node(url).replace("/?", "?")).removesuffix("/")


def is_date(key: str) -> bool:
    """Whether a node is that of a year, a month or a day."""
    return bool(DATE.search(key))


def folder_name(key: str) -> str:
    words = re.sub(r"[-_\s]+", " ", unquote(key.rpartition("/")[2])).strip()
    # With a dot, it is the name of a host or a package.
    return words if "." in words or key.count("/") <= 2 else words[:1].upper() + words[1:]

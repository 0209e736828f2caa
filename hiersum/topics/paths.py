"""What a URL says of a page's place in its site."""

import re
from urllib.parse import unquote

DATE = re.compile(r"(?:/|[?&]m=)(?:19|20)\d\d(?:[/_-]?[01]?\d(?:[/-]?[0-3]?\d)?)?(?:_archive)?$")


def is_date(key: str) -> bool:
    """Whether a stem is that of a year, a month or a day."""
    return bool(DATE.search(key))


def folder_name(key: str) -> str:
    words = re.sub(r"[-_\s]+", " ", unquote(key.rpartition("/")[2])).strip()
    # With a dot, it is the name of a host or a package.
    return words if "." in words or key.count("/") <= 2 else words[:1].upper() + words[1:]

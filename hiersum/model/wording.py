"""How counts and links are written for readers, in every format."""

import re
from urllib.parse import quote

LINKABLE = re.compile("(https?|file):", re.IGNORECASE)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def href(url: str) -> str | None:
    """The URL with nothing in it that could end a link, or None if following it could run code."""
    return quote(url, safe="%/:?#@!$&'*+,;=[]()") if LINKABLE.match(url) else None

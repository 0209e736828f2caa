"""What a user may name as a source."""

import re
from os.path import exists, expanduser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from hiersum.errors import HiersumError
from hiersum.plain import plain
from hiersum.urls import is_web, normal

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
"""What comes along with a paste. Not the joiners, which some scripts spell their words with."""
# A host is told from a file by its dot or port, and by not ending as our files do.
HOST_FIRST = re.compile(
    r"(localhost|\[[0-9a-f:]+\]|[\w-]+(?=:\d)|\d+(\.\d+){3}"
    r"|([\w-]+\.)+(?!([sx]?html?|te?xt|md|warc|gz|csv|pdf|json|toml)\b)[^\W\d][\w-]+)"
    r"(:\d+)?([/?#].*)?",
    re.IGNORECASE,
)


def normal_source(text: str) -> str:
    """A source as a workspace remembers it: a URL, or an absolute path."""
    text = text if exists(text) else text.translate(INVISIBLE).strip()  # noqa: PTH110
    if not text:
        raise HiersumError("A source is empty; give a URL, a folder or a file.")
    if text.lower().startswith("file:"):
        text = url2pathname(urlsplit(text).path)
    elif re.match("[^/?]*://", text):
        return web_source(text)
    if exists(path := expanduser(text)):  # noqa: PTH110, PTH111 (pathlib raises on odd names)
        return str(Path(path).resolve())
    if HOST_FIRST.fullmatch(text):
        return web_source(f"https://{text}")
    raise HiersumError(f"'{plain(text)}' is no URL, folder or file; check its spelling.")


def web_source(text: str) -> str:
    if re.match(r"[^/]*//[^/?#]*@", text):
        raise HiersumError("A URL may not hold a password; send one with --header or --header-env.")
    url = normal(text)
    if not url or not is_web(url):
        raise HiersumError(f"'{plain(text)}' is no web address; write it as https://example.org/.")
    return url

"""Whether a link with a new URL leads anywhere else."""

import re
from collections.abc import Mapping

from hiersum.changes.deltas import Relink

TOKEN = re.compile(
    r"(?:_|t|ts|cb|cache\w*|hash|time(?:stamp)?|expires|\w*(?:token|nonce)|sig(?:nature)?"
    r"|ref|x-(?:amz|goog)-[\w-]+|policy|key-pair-id|csrf\w*|rand\w*)=.*"
    r"|(?:(?:v|ver|version|rev)=)?(?:\d{9,}|[0-9a-f]{8,})|(?:ver|rev)=.*",
    re.IGNORECASE,
)
"""A parameter that defeats a cache or signs a request, and so is new at each visit."""
SPELLING = re.compile(r"^https?://(?:www\.)?|/(?:index\.\w+)?$")


def leads_elsewhere(link: Relink, addresses: Mapping[str, str]) -> bool:
    """`addresses` has today's URL for each page that has moved, and for each alias."""
    return _document(link.was, addresses) != _document(link.now, addresses)


def _document(url: str, addresses: Mapping[str, str]) -> tuple[str, list[str]]:
    path, _, query = addresses.get(url, url).partition("?")
    return SPELLING.sub("", path), sorted(
        p for p in query.split("&") if p and not TOKEN.fullmatch(p)
    )

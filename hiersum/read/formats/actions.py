"""Links that do something, such as signing out or deleting, known by markup, words or URL.

A manual has pages called "delete" and "logout". So a mere name counts only in a crawl that is
signed in, where a wrong request does harm.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import parse_qsl, unquote

from hiersum.language.cues import cues
from hiersum.urls import origin

ATTRIBUTES = frozenset(
    {"onclick", "data-method", "data-turbo-method", "data-ajax-method", "data-confirm"}
    | {"data-turbo-confirm", "hx-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete"}
)
STATIC = (".html", ".htm", ".pdf", ".md")
"""Such a name is a file's, whatever else it says."""
PARAMETER = re.compile(
    r"[?&](_wpnonce|sesskey|[\w-]*csrf[\w-]*|add[-_]?to[-_]?(cart|wishlist))=", re.IGNORECASE
)
"""Only a link that acts carries a token against forgery."""
COMMANDS = ("action", "act", "do", "cmd", "op", "task", "mode", "method", "_method")
ACCOUNT = re.compile(r"(?i)(my-?)?accounts?|users?|members?|auth|sessions?|admin|customer")
ID = re.compile(r"[1-9]\d*|[0-9a-f-]{24,}")
YEAR = re.compile(r"/(19|20)\d\d/")
WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*")


def markup_acts(attributes: Mapping[str, str]) -> bool:
    """Whether a script asks before it follows this link, or sends it by another method than GET."""
    return not ATTRIBUTES.isdisjoint(attributes) and any(
        "confirm(" in value if name == "onclick" else value.lower() != "get"
        for name, value in attributes.items()
        if name in ATTRIBUTES
    )


def words_act(text: str, href: str) -> bool:
    """Whether a link says that it signs out, or does something to a thing that its URL names."""
    if _names("sign_out", text, 3):
        return True
    return _names("actions", text, 3) and ("?" in href or any(map(ID.fullmatch, href.split("/"))))


def url_acts(url: str, is_signed_in: bool, is_listed: bool) -> bool:
    """`is_listed` says that a sitemap has it, which vouches for all but a sign-out."""
    path, _, query = url.removeprefix(origin(url)).partition("#")[0].partition("?")
    is_static = path.endswith(STATIC)
    if is_static and not (query or is_signed_in):
        return False
    pairs = parse_qsl(query, keep_blank_values=True)
    orders = (value if name.lower() in COMMANDS else name for name, value in pairs)
    if PARAMETER.search(url) or any(_names("sign_out", o) or _names("actions", o) for o in orders):
        return True
    parts = [part.partition(".")[0] for part in unquote(path).split("/") if part]
    if any(_names("sign_out", part) for part in parts[-2:]):
        return is_signed_in or (not is_listed and all(map(ACCOUNT.fullmatch, parts[:-1])))
    if is_static or is_listed or not any(_names("actions", part) for part in parts[-2:]):
        return False
    has_id = any(map(ID.fullmatch, parts[-2:])) and not YEAR.search(f"/{path}")
    return is_signed_in or has_id or any(name.lower().endswith("id") for name, _ in pairs)


@lru_cache(maxsize=1 << 12)
def _names(cue: str, text: str, most_words: int = 2) -> bool:
    """Whether these few words, or the parts of this name, begin or end with a cue."""
    words = [word.lower() for word in WORD.findall(text)]
    if not 0 < len(words) <= most_words:
        return False
    ends = (words[-1], *(" ".join(words[:count]) for count in range(1, len(words) + 1)))
    return not cues(f"crawl.{cue}").isdisjoint(ends)

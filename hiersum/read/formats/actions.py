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
UNSAFE_METHODS = ("post", "put", "patch", "delete")
CUES = ("sign_out", "actions")
STATIC = (".html", ".htm", ".pdf", ".md")
"""Such a name is a file's, whatever else it says."""
PARAMETER = re.compile(
    r"[?&](_wpnonce|sesskey|[\w-]*csrf[\w-]*|add[-_]?to[-_]?(cart|wishlist))=", re.IGNORECASE
)
"""Only a link that acts carries a token against forgery."""
COMMANDS = ("action", "act", "do", "cmd", "op", "task", "mode", "method", "_method")
ACCOUNT = re.compile(r"(?i)(my-?)?accounts?|users?|members?|auth|sessions?|admin|customer")
MANUAL = re.compile(
    r"(?i)docs?|documentation|manuals?|reference|guides?|tutorials?|help|faq|kb|wiki|blog"
)
"""In such a folder, "logout-api" and "delete-files" are titles."""
ID = re.compile(r"[1-9]\d*|[0-9a-f-]{24,}")
YEAR = re.compile(r"/(19|20)\d\d/")
WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*")


def markup_acts(attributes: Mapping[str, str]) -> bool:
    """Whether a script asks before it follows this link, or sends it by another method than GET."""

    def acts(name: str, value: str) -> bool:
        if name.endswith("-method"):  # It may also name a function, or a way to pay.
            return value.strip().lower() in UNSAFE_METHODS
        return name != "onclick" or "confirm(" in value

    return any(acts(name, attributes[name]) for name in ATTRIBUTES.intersection(attributes))


def words_act(text: str, href: str) -> bool:
    """Whether a link says that it signs out, or does something to a thing that its URL names."""
    has_object = "?" in href or any(map(ID.fullmatch, href.split("/")))
    if not (_names("sign_out", text, 3) or (has_object and _names("actions", text, 3))):
        return False
    # Words that only spell out the URL's name, as a title does, leave the verdict to the URL.
    name = href.rstrip("/").rpartition("/")[2]
    return _words(text) != _words(name) or len(_words(name)) != 2


def url_acts(url: str, is_signed_in: bool, is_listed: bool) -> bool:
    """`is_listed` says that a sitemap has it, which vouches for all but a sign-out."""
    path, _, query = url.removeprefix(origin(url)).partition("#")[0].partition("?")
    is_static = path.endswith(STATIC) and not query
    if is_static and not is_signed_in:
        return False
    pairs = parse_qsl(query, keep_blank_values=True)
    if PARAMETER.search(url) or any(_is_order(*pair, is_signed_in) for pair in pairs):
        return True
    parts = [part.partition(".")[0] for part in unquote(path).split("/") if part]
    has_id = any(map(ID.fullmatch, parts[-2:])) and not YEAR.search(f"/{path}")
    has_id = has_id or any(name.lower().endswith("id") for name, _ in pairs)
    is_in_manual = not has_id and any(map(MANUAL.fullmatch, parts[:-1]))

    def says(cue: str, part: str) -> bool:
        may_be_title = is_in_manual or ("-" in part and not is_signed_in)
        return _is_cue(cue, part) if may_be_title else _names(cue, part)

    names = [part for part in parts if not ID.fullmatch(part)][-2:]
    if any(says("sign_out", name) for name in names):
        return is_signed_in or (not is_listed and all(map(ACCOUNT.fullmatch, parts[:-1])))
    may_act = (is_signed_in or has_id) and not (is_static or is_listed)
    return may_act and any(says("actions", name) for name in names)


def _is_order(name: str, value: str, is_signed_in: bool) -> bool:
    """Of a query's parameter. Public pages have such names as "vote_id" and "remove_filter"."""
    if name.lower() in COMMANDS:
        return any(_names(cue, value, 4) for cue in CUES)
    return any(_names(cue, name) if is_signed_in else _is_cue(cue, name) for cue in CUES)


def _is_cue(cue: str, text: str) -> bool:
    return _names(cue, text) and " ".join(_words(text)) in cues(f"crawl.{cue}")


@lru_cache(maxsize=1 << 12)
def _names(cue: str, text: str, most_words: int = 2) -> bool:
    """Whether these few words, or the parts of this name, begin or end with a cue."""
    if not 0 < len(words := _words(text)) <= most_words:
        return False
    ends = (words[-1], *(" ".join(words[:count]) for count in range(1, len(words) + 1)))
    return not cues(f"crawl.{cue}").isdisjoint(ends)


def _words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]

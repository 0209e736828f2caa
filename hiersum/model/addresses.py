"""URLs as people read them."""

import re
from contextlib import suppress
from urllib.parse import unquote

from hiersum.urls import host_of

# Escaped ASCII, such as a space or a slash, stays escaped, so that the URL can still be pasted.
ESCAPED_LETTERS = re.compile("(%[89A-F][0-9A-F])+")


def readable(url: str) -> str:
    """With the letters of its host and path in their own script."""
    if "xn--" in (host := host_of(url)):
        with suppress(UnicodeError):
            url = url.replace(host, host.encode().decode("idna"), 1)
    return ESCAPED_LETTERS.sub(lambda escapes: letters(escapes[0]), url)


def letters(escapes: str) -> str:
    text = unquote(escapes, errors="surrogateescape")
    return text if text.isprintable() else escapes

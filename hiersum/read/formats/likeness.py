"""Short stand-ins for a page's text, by which a crawl knows that pages are much alike."""

import string
from bisect import bisect_left
from itertools import filterfalse
from urllib.parse import unquote
from zlib import crc32

from hiersum.language.dates import month_names, weekday_names
from hiersum.packing import fingerprint
from hiersum.urls import is_web

PASSAGES = 16
"""How many of a page's longest passages stand for it. Fewer, and a long footer takes them all."""

NOT_LETTERS = (string.digits + string.punctuation).encode()
SMALL_LETTERS = bytes.maketrans(NOT_LETTERS, b" " * len(NOT_LETTERS)).lower()
DATE_WORDS = frozenset(
    {name[:size].encode() for name in month_names("en") | weekday_names("en") for size in (3, None)}
    | {b"sept", b"st", b"nd", b"rd", b"th", b"am", b"pm"}
)


def pattern(text: bytes, url: str) -> str:
    """A hash that the pages of a calendar share, and so do soft 404s."""
    if is_web(url) and (path := "/" + url.partition("//")[2].partition("/")[2]) != "/":
        echoes = path, unquote(path), unquote(path.partition("?")[0]).rstrip("/") or path
        for echo in dict.fromkeys(echoes):
            text = text.replace(echo.encode(), b"")
    words = text.translate(SMALL_LETTERS).split()
    return fingerprint(*filterfalse(DATE_WORDS.__contains__, words))


def passages(pieces: list[str]) -> dict[int, int]:
    texts = sorted(set(map(str.strip, pieces)), key=len)
    least = len(texts[-PASSAGES]) if len(texts) > PASSAGES else 0
    # Of equally long ones, the same are chosen every time.
    longest = sorted(sorted(texts[bisect_left(texts, least, key=len) :]), key=len)[-PASSAGES:]
    return {crc32(" ".join(text.split()).encode(errors="replace")): len(text) for text in longest}

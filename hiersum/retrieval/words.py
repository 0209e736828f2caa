"""The words of a text, as the index holds them and a query looks for them.

Nothing is dropped or stemmed here, so the index is the same for every language.
"""

import re
from unicodedata import normalize

# Thai, Lao, Burmese, Khmer, kana, ideographs and Hangul. Each character counts as a word, and a
# longer word is found as a phrase, so no dictionary has to agree with the reader on where it ends.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3"
    "\U00020000-\U0003134f"
)
INDIC_MARKS = "\u0900-\u0963\u0970-\u0dff"
SIGNS = "_+#"
"""They are words of their own, which tell shared_buffers from shared buffers, and C++ from C."""
MAX_LETTERS = 64
"""A longer run, such as a key, is cut into words. PostgreSQL could not index one of any length."""

WORD = re.compile(rf"(?:[^\W_{UNSPACED}]|[{INDIC_MARKS}]){{1,{MAX_LETTERS}}}|[{SIGNS}{UNSPACED}]")
# What people leave out when they type: Latin and Greek accents, Hebrew and Arabic vowel points,
# and the invisible hints for breaking lines. The breve of Russian й makes a letter of its own.
ACCENTS = re.compile(
    "(?<![\u0400-\u04ff])[\u0300-\u036f]+|[\u0301\u0308\u05b0-\u05bd\u064b-\u0652\xad\u2060]"
)


def fold(text: str) -> str:
    """The same for any case, accents and width of characters."""
    if text.isascii():
        return text.lower()
    return normalize("NFC", ACCENTS.sub("", normalize("NFKD", text).casefold()))


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def closed_up(text: str) -> str:
    """The one word for two that a hyphen joins, as "email" is for "e-mail"; or else nothing."""
    parts = words(text) if "-" in text else []
    return "".join(parts) if len(parts) == 2 and all(map(str.isalpha, parts)) else ""

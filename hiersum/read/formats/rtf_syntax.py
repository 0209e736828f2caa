"""From the bytes of Rich Text Format to its nested groups."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from hiersum.model.reasons import NoPageError, Reason

SIGNATURE = b"{\\rtf"
TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}]++)++)|\\(.)|([{}])",
    re.DOTALL,
)
ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]+")
MAX_DEPTH = 200
"""Of groups within groups. Higher, and reading them could pass Python's limit on recursion."""


class Word(NamedTuple):
    """A control word or a control symbol, with its number."""

    name: str
    value: int = 1


class Group(list["Token"]):
    @property
    def name(self) -> str:
        """Its first word, which says what kind of text it holds."""
        return next((t.name for t in self[:2] if isinstance(t, Word) and t.name != "*"), "")

    @property
    def words(self) -> dict[str, int]:
        return dict(token for token in self if isinstance(token, Word))

    @property
    def text(self) -> str:
        """Without that of the groups in it. It suits names, which are in ASCII."""
        return b"".join(token for token in self if isinstance(token, bytes)).decode("latin-1")

    def walk(self) -> Iterator["Group"]:
        yield self
        for token in self:
            if isinstance(token, Group):
                yield from token.walk()


Token: TypeAlias = Word | bytes | Group
"""Text stays in bytes, since its encoding depends on its font."""


def parse(content: bytes) -> Group:
    content, position = content.lstrip(b"\xef\xbb\xbf \t\r\n"), 1
    groups, is_whole = [Group()], False
    while content.startswith(SIGNATURE) and len(groups) <= MAX_DEPTH:
        if not (token := TOKEN.match(content, position)):
            break
        word, value, text, symbol, brace = token.groups()
        position = token.end()
        if word == b"bin":
            position += max(int(value or 0), 0)
        elif word or symbol:
            groups[-1].append(Word((word or symbol).decode("latin-1"), int(value or 1)))
        elif text and (text := ESCAPE.sub(_unescaped, text)):
            groups[-1].append(text)
        elif brace == b"{":
            groups[-1].append(group := Group())
            groups.append(group)
        elif brace and len(groups) > 1:
            groups.pop()
        elif brace:  # Some writers close a group too many, so more may follow.
            is_whole = True
            if content.find(b"}", position) < 0:
                break
    if not is_whole:
        raise NoPageError(Reason.DAMAGED)
    return groups[0]


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 16)]) if escape[1] else escape[2] or b""

"""JSON that can do nothing to a terminal."""

import msgspec

from hiersum.plain import UNSAFE


def indented(value: object) -> str:
    return msgspec.json.format(compact(value)) + "\n"


def compact(value: object) -> str:
    # JSON may hold, unescaped, some characters that a terminal would obey.
    text = msgspec.json.encode(value).decode()
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)

"""Text that can do nothing to a terminal, an XML file or a database."""

import re

# Controls other than white space, direction overrides, lone surrogates and non-characters.
UNSAFE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(text: str) -> str:
    """One line of text, with single spaces and no control characters."""
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(UNSAFE.sub("", line).split())

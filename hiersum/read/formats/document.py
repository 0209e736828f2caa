"""What every reader of documents gives: a file's whole text, before it is cut into chapters."""

import re
from datetime import date
from posixpath import basename
from urllib.parse import unquote

from msgspec import Struct

from hiersum.language.cues import cue_pattern
from hiersum.model.content import Block, Metadata
from hiersum.plain import plain

LONG_BYTES = 20_000
"""A document with this much text, some 3,000 words, is cut into chapters. Lower, and a leaflet
falls into scraps; higher, and a report's subjects hide behind one title."""
NO_TITLE = re.compile(
    r"""microsoft\ \w+\ -\ .*
    | .*\.(?:docx?|pptx?|xlsx?|od[tp]|rtf|pdf|indd|qx[dp]|pub|dvi|tex|txt|exe)
    | [a-z]:\\.* | \S+_\S+ | [\W\d]* | about:blank
    | .{0,16}powerpoint(?:.pr[eéä]senta\w+)?""",
    re.IGNORECASE | re.VERBOSE,
)
"""What programs put in a file's title when its author has given none."""
MAX_HEADING = 160
"""In characters, of a heading known only by its type. Higher, and a pull quote is one."""
OPENING_BLOCKS = 12
"""A heading that comes later names a section. Lower, and a letterhead hides the title."""


class Document(Struct, frozen=True):
    blocks: list[Block]
    title: str = ""
    """As the file's properties have it."""
    metadata: Metadata = Metadata()
    long_bytes: int = LONG_BYTES

    @property
    def own_title(self) -> str:
        """The title that its author gave it, or else the heading that it opens with, or ""."""
        title = plain(self.title)
        is_default = cue_pattern("documents.untitled").fullmatch(title.strip("() -0123456789"))
        if not (is_default or NO_TITLE.fullmatch(title)):
            return title
        first = next((b.text for b in self.blocks[:OPENING_BLOCKS] if b.kind == "heading"), "")
        numbered = rf"(?:{cue_pattern('documents.chapter').pattern} )?(?:1[.: ]|I\. )"
        is_section = re.match(numbered, first) or cue_pattern("documents.opening").fullmatch(first)
        return "" if is_section else first


def paired(text: str) -> str:
    """With whole characters in place of the halves that UTF-16 has for those beyond U+FFFF."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def file_name(url: str) -> str:
    return plain(unquote(basename(url.partition("#")[0].rstrip("/"))))


def day_in(text: str) -> str | None:
    """The day that an ISO 8601 or a PDF date begins with."""
    found = re.match(r"\s*(?:D:)?(\d{4})-?(\d\d)-?(\d\d)", text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else None
    except ValueError:
        return None

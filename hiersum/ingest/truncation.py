"""Telling a file that arrived cut off from one that has been shortened."""

from collections import Counter

from hiersum.model.crawl import Body
from hiersum.read.formats.html_preparse import preparsed
from hiersum.urls import is_web

LAST_BYTES = {b"%PDF-": b"%%eof", b"PK\3\4": b"pk\5\6"}
"""By how a file starts, what stands near its end."""
TAIL = 2048
"""How near. Lower, and padding hides it; higher, and a PDF's earlier sections pass for its end."""


def is_closed(content: bytes) -> bool:
    """Whether it ends as a whole file of its type may. Text and HTML need not."""
    tail = content.rstrip(b"\0")[-TAIL:].lower()
    for start, end in LAST_BYTES.items():
        if content.startswith(start):
            return end in tail
    if content.startswith(b"{\\rtf"):
        return content.count(b"{") - content.count(b"\\{") <= content.count(b"}")
    return b"</html>" in tail or b"</body>" in tail


def is_cut_off(new: Body, old: Body) -> bool:
    """For a body that is not closed, given the last good one."""
    if not is_closed(old.content):
        rest = old.content.removeprefix(new.content)
        has_end = new.content.rstrip(b" ").endswith((b">", b"\n", b".", b"!", b"?"))
        return is_web(new.url) and rest != old.content and not has_end
    if old.content.startswith((*LAST_BYTES, b"{\\rtf")):
        return new.content[:4] == old.content[:4]
    if old.content.startswith(new.content):
        return True
    # A minifier drops the end tags too, but not the footer. Another page has another head.
    before, now = (preparsed(body)[0] for body in (old, new))
    counts = Counter(filter(None, map(str.strip, before.pieces)))
    last = next((text for text in reversed(counts) if counts[text] == 1), "")
    is_same_page = now.firsts.items() <= before.firsts.items()
    return is_same_page and last not in map(str.strip, now.pieces)

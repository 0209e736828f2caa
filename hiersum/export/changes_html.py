"""The changes in HTML that is fit to mail: no script, no style sheet, and nothing to load."""

from hiersum.changes.layout import sections
from hiersum.changes.records import Changes, tally
from hiersum.plain import UNSAFE
from hiersum.templates import fill


def render(changes: Changes, site: str) -> str:
    email = fill(
        "export/assets/email.html", site=site, tally=tally(changes), sections=sections(changes)
    )
    # In ASCII, it reads the same whatever encoding a mail program declares for it.
    return UNSAFE.sub("", email).encode("ascii", "xmlcharrefreplace").decode() + "\n"


def entry(changes: Changes) -> str:
    """The same without the document around it, for a feed."""
    if changes.since is None:
        return "<p>This is the first tree. Later entries tell what has changed in it.</p>"
    return fill("export/assets/entry.html", sections=sections(changes))

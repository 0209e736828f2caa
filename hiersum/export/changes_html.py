"""The changes in HTML that is fit to mail: no script, no style sheet, and nothing to load."""

from hiersum.changes.layout import sections, set_aside
from hiersum.changes.records import Changes, tally
from hiersum.plain import UNSAFE
from hiersum.templates import fill


def render(changes: Changes, site: str, everything: bool = False) -> str:
    told = {"sections": sections(changes, everything), "set_aside": set_aside(changes)}
    return email("changes.html", f"Changes in {site}", tally=tally(changes), **told)


def entry(changes: Changes) -> str:
    """The same without the document around it, for a feed."""
    if changes.since is None:
        return "<p>This is the first tree. Later entries tell what has changed in it.</p>"
    told = {"sections": sections(changes), "set_aside": set_aside(changes)}
    return fill("export/assets/changes.html", tally="", **told)


def email(template: str, title: str, **values: object) -> str:
    html = fill("export/assets/email.html", body=f"export/assets/{template}", title=title, **values)
    # In ASCII, it reads the same whatever encoding a mail program declares for it.
    return UNSAFE.sub("", html).encode("ascii", "xmlcharrefreplace").decode() + "\n"

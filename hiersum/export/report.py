"""report.html: one file that holds its data, script and styles, and may load nothing."""

import hashlib
from base64 import b64encode

import msgspec

from hiersum.export.templates import asset, fill
from hiersum.model.publication import Publication
from hiersum.plain import plain

STYLES = ()
SCRIPTS = ()
"""They are joined into one module, and so share one scope."""


def render(publication: Publication) -> str:
    tree, changes = publication.tree, publication.changes
    data = {
        "tree": tree,
        "changes": None if changes.since is None else changes,
        "skipped": publication.skipped,
    }
    style = "\n".join(asset(f"{name}.css") for name in STYLES)
    script = "\n".join(asset(f"{name}.js") for name in SCRIPTS)
    return fill(
        "report.html",
        title=plain(tree.root.name),
        style=style,
        script=script,
        style_hash=content_hash(style),
        script_hash=content_hash(script),
        # With no "<" in it, nothing in the data can end its element.
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )


def content_hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style sheet that it allows."""
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()

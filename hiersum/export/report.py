"""report.html: one file that holds its data, script and styles, and may load nothing."""

import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence

from hiersum.export.json import compact
from hiersum.export.templates import asset, fill
from hiersum.model.crawl import Skipped
from hiersum.model.publication import Publication
from hiersum.plain import plain

STYLES = "theme", "layout", "tree", "map", "detail"
SCRIPTS = (
    "data",
    "elements",
    "changes",
    "crawl",
    "topic",
    "tree",
    "squarify",
    "map",
    "search",
    "main",
)
"""They are joined into one module, and so share one scope."""
URLS_FOR_A_REASON = 1000


def render(publication: Publication) -> str:
    tree, changes = publication.tree, publication.changes
    data = {
        "tree": tree,
        "changes": None if changes.since is None else changes,
        "skipped": by_reason(publication.skipped),
    }
    style = "\n".join(asset(f"{name}.css") for name in STYLES)
    script = "\n".join(asset(f"{name}.js") for name in SCRIPTS)
    return fill(
        "report.html",
        title=plain(tree.root.name),
        language=tree.run.language,
        compared=changes.since is not None,
        style=style,
        script=script,
        style_hash=content_hash(style),
        script_hash=content_hash(script),
        # With no "<" in it, nothing in the data can end its element.
        data=compact(data).replace("<", "\\u003c"),
    )


def by_reason(skipped: Sequence[Skipped]) -> list[dict[str, object]]:
    """The URLs that gave no fresh page, in groups, largest first. A group lists only so many."""
    groups = defaultdict(list)
    for page in skipped:
        groups[page.state != "skipped", page.reason].append(page)
    return [
        {"failed": failed, "reason": reason, "count": len(urls), "urls": urls[:URLS_FOR_A_REASON]}
        for (failed, reason), urls in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def content_hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style sheet that it allows."""
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()

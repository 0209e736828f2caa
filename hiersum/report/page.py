"""report.html: one file that holds its data, script and styles, and may load nothing."""

import gzip
import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from hiersum.audit import Fault
from hiersum.changes.records import Changes, PastRun
from hiersum.model.crawl import Skipped
from hiersum.model.reasons import Reason
from hiersum.model.tree import Tree
from hiersum.plain import plain
from hiersum.report.history import history_data
from hiersum.report.records import ReportParts
from hiersum.report.texts import FIELDS
from hiersum.report.trimming import subjects_by_number, trimmed
from hiersum.retrieval import weights
from hiersum.safe_json import compact
from hiersum.templates import asset, fill
from hiersum.urls import host_of, readable

STYLES = "theme", "layout", "tree", "map", "detail", "lists"
SCRIPTS = (
    *("data", "elements", "links"),
    *("marks", "diffs", "versions", "history", "changes"),
    *("audit", "crawl", "overview", "topic", "tree"),
    *("squarify", "lettering", "tiling", "map"),
    *("texts", "query", "ranking", "snippets", "search"),
    "main",
)
"""They are joined into one module, and so share one scope."""
URLS_FOR_A_REASON = 1000
"""More, and the URLs that a crawl of a large site passed over outweigh its pages in the file."""
MAX_PLAIN_BYTES = 6_000_000
"""More data is compressed. Lower, and ordinary reports pay for that, and cannot be grepped."""


def render(tree: Tree, changes: Changes, skipped: Sequence[Skipped], parts: ReportParts) -> str:
    root, without_summary, without_outline = trimmed(tree.root)
    named = tuple(page for page in tree.unplaced if page.code != Reason.OMITTED)
    history = parts.history or [PastRun(changes.run, changes.time, "built", None, changes)]
    data = {
        "tree": replace(tree, root=root, unplaced=named),
        "isWhole": parts.is_whole,
        "omitted": len(tree.unplaced) - len(named),
        "trimmed": {"summary": sorted(without_summary), "outline": sorted(without_outline)},
        "hosts": _readable_hosts(tree),
        "site": parts.site,
        "subjects": subjects_by_number(tree.root),
        **history_data(history, parts.periods, tree),
        "audit": parts.audit,
        "faults": {fault.value: fault.words for fault in Fault},
        "skipped": _by_reason(skipped),
        "searched": replace(parts.texts, shards={}),
        "ranking": weights.numbers(),
        "fields": FIELDS,
    }
    style = "\n".join(asset(f"report/assets/{name}.css") for name in STYLES)
    script = "\n".join(asset(f"report/assets/{name}.js") for name in SCRIPTS)
    return fill(
        "report/assets/report.html",
        title=plain(root.name),
        language=tree.run.language,
        style=style,
        script=script,
        style_hash=_content_hash(style),
        script_hash=_content_hash(script),
        data=_embedded(data),
        texts=_in_base64(parts.texts.shards.values()),
    )


def _embedded(data: object) -> str:
    """JSON, or that in gzip and Base64. With no "<" in it, nothing in it can end its element."""
    encoded = msgspec.json.encode(data)
    if len(encoded) > MAX_PLAIN_BYTES:
        return _in_base64([gzip.compress(encoded, compresslevel=5, mtime=0)])
    return compact(msgspec.Raw(encoded)).replace("<", "\\u003c")


def _in_base64(contents: Iterable[bytes]) -> str:
    return b"\n".join(map(b64encode, contents)).decode()


def _readable_hosts(tree: Tree) -> dict[str, str]:
    """Browsers can decode the rest of a URL, but not an international host's name."""
    urls = (page.url for topic in tree.root.walk() for page in topic.pages)
    hosts = {host_of(url) for url in (*tree.run.sources, *urls) if "xn--" in url}
    return {host: host_of(readable(f"http://{host}/")) for host in sorted(hosts)}


def _by_reason(skipped: Sequence[Skipped]) -> list[dict[str, object]]:
    """The URLs that gave no fresh page, in groups, largest first. A group lists only so many."""
    groups = defaultdict(list)
    for page in skipped:
        groups[page.state != "skipped" and page.code != Reason.NOT_ASKED, page.reason].append(page)
    return [
        {"failed": failed, "reason": reason, "count": len(urls), "urls": urls[:URLS_FOR_A_REASON]}
        for (failed, reason), urls in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _content_hash(source: str) -> str:
    """How a Content-Security-Policy names the one script or style sheet that it allows."""
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()

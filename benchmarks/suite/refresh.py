"""How a tree behaves when its site stays the same, changes a little, and grows a lot.

idle changes  Changes reported by a run on an unchanged site. Should be 0.
idle cost     That run's CPU time, over the first run's.
misreported   After 1% of the pages were added, 1% removed and 1% edited: the pages that
              changes.json has wrong, misses or invents. Should be 0.
moved         The share of the untouched pages whose topic's id or name then differs.
drift         The F1 of a fresh tree, less that of one grown from 70% of the site.
"""

import json
import random
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from harness.commands import hiersum, root_in, run_afresh, scratch
from harness.report import Row, Table
from harness.server import serve
from scoring.quality import Gold, f1
from scoring.tree import Topic, file_of, walk
from sites.blind import index_page
from sites.manuals import gold_of, site_of

EDIT = b"<p>This page was reviewed again and one of its examples was corrected.</p>"


def measure(manuals: Sequence[str] = ("postgres", "python")) -> Iterator[Table]:
    rows: list[Row] = []
    for name in manuals:
        site, gold = site_of(name, "blind"), gold_of(name, "blind")
        pages = random.Random(0).sample(sorted(gold), len(gold))
        rows.append({"manual": name, **small_change(site, pages), **growth(site, pages, gold)})
    yield Table("blind copies", rows, decimals=3)


def small_change(site: Path, pages: Sequence[str]) -> Row:
    few = len(pages) // 100
    added, removed, rest = pages[:few], pages[few : 2 * few], pages[2 * few :]
    edited = [page for page in rest if b"<p>" in (site / page).read_bytes()][:few]
    with scratch() as live, serve(live) as url, scratch() as workspace:
        publish(site, live, [*removed, *rest])
        first = hiersum("run", url, workspace)
        before = homes(root_in(workspace))
        idle = hiersum("run", url, workspace)
        idle_changes = changes_in(workspace)
        publish(site, live, [*added, *rest], edited)
        hiersum("run", url, workspace)
        after, changes = homes(root_in(workspace)), changes_in(workspace)
    truth = {"added": added, "removed": removed, "edited": edited}
    # The index changes along with the pages that it lists.
    wrong = [(changes[kind] ^ set(truth[kind])) - {"index.html"} for kind in truth]
    return {
        "idle changes": sum(map(len, idle_changes.values())),
        "idle cost": idle.cpu_seconds / first.cpu_seconds,
        "misreported": sum(map(len, wrong)),
        "moved": fmean(before.get(page) != after.get(page) for page in set(rest) - set(edited)),
    }


def growth(site: Path, pages: Sequence[str], gold: Gold) -> Row:
    with scratch() as live, serve(live) as url, scratch() as workspace:
        for published in (pages[: len(pages) * 7 // 10], pages):
            publish(site, live, published)
            hiersum("run", url, workspace)
        fresh, _ = run_afresh(url)
        return {"drift": f1(fresh, gold) - f1(root_in(workspace), gold)}


def publish(site: Path, live: Path, pages: Iterable[str], edited: Iterable[str] = ()) -> None:
    """Make `live` hold just these pages of the site, writing only the files that differ."""
    wanted = {page: (site / page).read_bytes() for page in pages}
    wanted |= {page: wanted[page].replace(b"<p>", EDIT + b"<p>", 1) for page in edited}
    wanted["index.html"] = index_page(wanted)
    time.sleep(1)  # Last-Modified counts whole seconds.
    present = {file.name: file.read_bytes() for file in live.iterdir()}
    for page in present.keys() - wanted.keys():
        (live / page).unlink()
    for page, markup in wanted.items() - present.items():
        (live / page).write_bytes(markup)


def changes_in(workspace: Path) -> dict[str, set[str]]:
    changes = json.loads((workspace / "changes.json").read_bytes())["pages"]
    return {kind: {file_of(page["url"]) for page in pages} for kind, pages in changes.items()}


def homes(root: Topic) -> dict[str, tuple[str, str]]:
    return {
        file_of(page["url"]): (topic["id"], topic["name"])
        for topic, _ in walk(root)
        for page in topic["pages"]
    }

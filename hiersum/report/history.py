"""The history of runs, as the report's script takes it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from hiersum.changes.brief import Site, brief_of
from hiersum.changes.marks import marked
from hiersum.changes.news import news_in
from hiersum.changes.records import Changes, Difference, PageChange, PageChanges, PastRun
from hiersum.changes.weights import most_telling
from hiersum.model.tree import Tree
from hiersum.report.records import Period

MAX_LATEST, MAX_EARLIER = 2000, 2000
"""The pages listed of each kind of change: in the latest run with any, and in all before it
together. More, and one relaunch of a large site swells every report for fifty runs."""
MIN_LISTED, MAX_IN_SPAN = 40, 300
"""Yet each run, and each span, lists so many. Fewer, and an ordinary night's changes are cut."""
ENTRIES_PER_PAGE = 3
"""Entries of diffs, on average over the pages that may be listed. Marking them takes the time."""
AT_FIRST = 4
"""Entries of a diff before the reader asks for all. More, and one page fills the screen."""
BRIEF_LINKS = 3
"""The pages that one piece of news links to."""

Data = dict[str, object]


def history_data(history: Sequence[PastRun], periods: Sequence[Period], tree: Tree) -> Data:
    changed = [run.id for run in history if run.changes and run.changes.since is not None]

    def run_data(run: PastRun) -> Data:
        most = MAX_LATEST if [run.id] == changed[:1] else MAX_EARLIER // max(1, len(changed) - 1)
        changes = run.changes if run.id in changed else None
        return {
            "id": run.id,
            "time": run.started,
            "failure": run.failure if run.status == "failed" else None,
            "unchecked": run.unchecked,
            "isFirst": run.changes is not None and run.changes.since is None,
            "changes": _changes_data(changes, max(most, MIN_LISTED), tree) if changes else None,
        }

    nets = {len(period.runs): period.net for period in periods if period.net}
    return {
        "runs": list(map(run_data, history)),
        "spans": [replace(period, net=None) for period in periods],
        "netChanges": {runs: _changes_data(net, MAX_IN_SPAN, tree) for runs, net in nets.items()},
    }


def _changes_data(changes: Changes, most: int, tree: Tree) -> Data:
    pages, shared = changes.pages, changes.shared
    kinds = {
        "edited": pages.edited,
        "added": pages.new,
        "relocated": pages.relocated,
        "removed": pages.gone,
        "moved": pages.moved,
    }
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    listed, room = [], most * ENTRIES_PER_PAGE
    for kind, found in kinds.items():
        for page in found:
            counts[page.topic or page.former_topic or ""][kind] += 1
        for page in found[:most]:
            listed.append(_page_data(kind, page, room))
            room -= len(page.diff or ())
    news = [{"id": t.id, "summary": t.summary} for t in changes.topics.changed[:most]]
    return {
        "since": changes.since,
        "tally": str(replace(changes, unchecked=0)),
        "brief": _brief(changes, most, tree),
        "setAside": sum(noise.count for noise in changes.set_aside),
        "counts": counts,
        "pages": listed,
        "topics": replace(changes.topics, changed=()),
        "news": news,
        "shared": [{**_sides(d), "pages": d.pages, "urls": d.urls} for d in shared.diff[:most]],
        "sharedCount": len(shared.diff) + shared.omitted,
        "sharedFirst": any(entry.price for entry in shared.diff),
    }


def _brief(changes: Changes, most: int, tree: Tree) -> list[Data]:
    """Of the edits, only those that are listed are weighed. They are the weightiest."""
    pages = changes.pages
    cut = replace(changes, pages=PageChanges(pages.added, pages.removed, pages.edited[:most]))
    site = Site(tree.root.name, news_in(cut, tree.run.language, tree.root.name))
    told = (item.news for item in brief_of([site], changes.time).items)
    return [
        {"kind": n.kind, "text": n.text, "urls": n.urls[:BRIEF_LINKS], "hasDiff": bool(n.diff)}
        for n in told
    ]


def _page_data(kind: str, page: PageChange, room: int) -> Data:
    """Once there is no `room` left, a page has only the most telling entry of its diff."""
    whole = page.diff or ()
    diff = whole if room > 0 else most_telling(whole, 1)
    first = most_telling(diff, AT_FIRST) if len(diff) > AT_FIRST else diff
    return {
        "kind": kind,
        "url": page.url,
        "title": page.title,
        "topic": page.topic,
        "formerTopic": page.former_topic,
        "formerUrl": page.former_url or None,
        "formerTitle": page.former_title or None,
        "formerText": page.former_text or (),
        "isBookkeeping": kind == "moved" or bool(page.bookkeeping),
        "diff": [{**_sides(entry), "first": entry in first} for entry in diff],
        "omitted": (page.omitted or 0) + len(whole) - len(diff),
    }


def _sides(entry: Difference) -> Data:
    was, now = marked(entry)
    return {"was": was, "now": now, "context": entry.context, "price": entry.price}

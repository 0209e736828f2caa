"""The history of runs, as the report's script takes it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hiersum.changes.marks import marked
from hiersum.changes.records import Changes, Difference, PageChange, PastRun
from hiersum.changes.weights import most_telling

MAX_LATEST, MAX_EARLIER = 2000, 2000
"""The pages listed of each kind of change: in the latest run with any, and in all before it
together. More, and one relaunch of a large site swells every report for fifty runs."""
MIN_LISTED = 40
"""Yet each run lists so many. Fewer, and an ordinary night's changes are cut."""
ENTRIES_PER_PAGE = 3
"""Entries of diffs, on average over the pages that may be listed. Marking them takes the time."""
AT_FIRST = 4
"""Entries of a diff before the reader asks for all. More, and one page fills the screen."""

Data = dict[str, object]


def history_data(history: Sequence[PastRun]) -> Iterator[Data]:
    changed = [run.id for run in history if run.changes and run.changes.since is not None]
    for run in history:
        most = MAX_LATEST if [run.id] == changed[:1] else MAX_EARLIER // max(1, len(changed) - 1)
        changes = run.changes if run.id in changed else None
        yield {
            "id": run.id,
            "time": run.started,
            "failure": run.failure if run.status == "failed" else None,
            "isFirst": run.changes is not None and run.changes.since is None,
            "changes": changes and _changes_data(changes, max(most, MIN_LISTED)),
        }


def _changes_data(changes: Changes, most: int) -> Data:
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
        "tally": str(changes),
        "counts": counts,
        "pages": listed,
        "topics": replace(changes.topics, changed=()),
        "news": news,
        "shared": [{**_sides(d), "pages": d.pages, "urls": d.urls} for d in shared.diff[:most]],
        "sharedCount": len(shared.diff) + shared.omitted,
        "sharedFirst": any(entry.price for entry in shared.diff),
    }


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
        "diff": [{**_sides(entry), "first": entry in first} for entry in diff],
        "omitted": (page.omitted or 0) + len(whole) - len(diff),
    }


def _sides(entry: Difference) -> Data:
    return dict(zip(("was", "now"), marked(entry), strict=True))

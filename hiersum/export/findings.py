"""An audit as text for a terminal, and as a spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from hiersum.audit import Audit, Fault, Finding, Related
from hiersum.export.csv import sheet
from hiersum.export.paths import topic_paths
from hiersum.model.tree import Topic
from hiersum.model.wording import counted
from hiersum.plain import plain
from hiersum.urls import readable

COLUMNS = "code", "url", "topic_id", "topic_path", "detail", "related_url", "related_text"
MAX_LISTED = 30
"""The pages shown for one finding. More, and a link in the footer hides all else on a terminal."""
SAID_BY_HEADING = (Fault.ORPHAN, Fault.MISSING_TITLE, Fault.MISSING_DESCRIPTION)


def as_csv(audit: Audit, root: Topic) -> str:
    """A row for each related page, so that a filter finds all that one page needs mended."""
    paths = {topic.id: path for path, topic in topic_paths(root)}

    def rows(found: Finding) -> Iterator[tuple[str, ...]]:
        topic = found.topic_id or ""
        start = found.code, readable(found.url), topic, paths.get(topic, ""), found.detail
        for page in found.related or [Related("", "")]:
            yield *start, readable(page.url), page.text

    return sheet(COLUMNS, (row for found in audit.findings for row in rows(found)))


def as_text(audit: Audit, root: Topic) -> Iterator[str]:
    """The counts come last, where a terminal leaves them in sight."""
    headings = {topic.id: f"{plain(path)} ({topic.id})" for path, topic in topic_paths(root)}
    counts, many = Counter(found.code for found in audit.findings), Fault.MISSING_DESCRIPTION
    # A site that writes no descriptions would hide its other faults.
    is_folded = counts[many] > MAX_LISTED and len(counts) > 1
    listed = (found for found in audit.findings if not (is_folded and found.code == many))
    for topic, in_topic in groupby(listed, lambda found: found.topic_id):
        yield headings.get(topic or "", "Outside the tree")
        for code, group in groupby(in_topic, lambda found: found.code):
            findings = list(group)
            yield f"  {counted(len(findings), code.words)}"
            yield from (line for found in findings for line in _lines_of(found))
        yield ""
    totals = ", ".join(counted(counts[code], code.words) for code in Fault if counts[code])
    yield f"Found {totals or 'nothing to mend'}."
    if is_folded:
        yield f"--code {many} lists the pages without a description."
    yield from map(plain, audit.notes)


def _lines_of(found: Finding) -> Iterator[str]:
    detail = "" if found.code in SAID_BY_HEADING else f"  {plain(found.detail)}"
    yield f"    {plain(readable(found.url))}{detail}"
    related = found.related if found.code.relates_its_pages else ()
    for page in related[:MAX_LISTED]:
        url = plain(readable(page.url))
        if found.code == Fault.BROKEN_LINK:
            yield f"      on {url}" + (f"  “{plain(page.text)}”" if page.text else "")
        else:
            yield f"      and {url}"
    if rest := related[MAX_LISTED:]:
        yield f"      and {counted(len(rest), 'other page')}, which --format csv lists"

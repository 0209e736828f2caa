"""Pages that have long been untouched, by the measure of their own topic."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import median_low

from hiersum.audit.findings import Fault, Finding
from hiersum.audit.inspected import Inspected

MIN_DATED = 5
"""A topic with fewer dated pages is measured by the one above it."""
MIN_DAYS, DEVIATIONS = 730, 6
"""A stale page is older than its topic's median by so many days, and by so many median absolute
deviations. Fewer, and the first posts of every steady blog are stale."""


def stale_pages(site: Inspected) -> Iterator[Finding]:
    """Dates are compared with each other, so that the findings do not depend on today's."""
    days, by_topic = {}, defaultdict(list)
    for url, lineage in site.lineages.items():
        page = site.pages.get(url)
        touched = page and max(page.metadata.modified or "", page.metadata.published or "")[:10]
        if page and page.kind == "content" and touched and len(touched) == len("2000-01-01"):
            days[url] = date.fromisoformat(touched).toordinal()
            for id in lineage:
                by_topic[id].append(days[url])
    norms = {id: _norm(own) for id, own in by_topic.items() if len(own) >= MIN_DATED}
    names = {topic.id: topic.name for topic in site.root.walk()}
    for url, day in days.items():
        topic = next((id for id in reversed(site.lineages[url]) if id in norms), None)
        if topic and day < norms[topic][1]:
            own, usual = date.fromordinal(day), date.fromordinal(norms[topic][0])
            detail = f"untouched since {own}; half of “{names[topic]}” dates from {usual} or later"
            yield site.finding(Fault.STALE, url, detail)


def _norm(days: Sequence[int]) -> tuple[int, int]:
    """The usual day, and the one before which a page is stale."""
    usual = median_low(days)
    return usual, usual - max(MIN_DAYS, DEVIATIONS * median_low(abs(d - usual) for d in days))

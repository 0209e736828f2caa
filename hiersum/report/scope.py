"""What one report may tell of: the topic that it shows, and no page that the user omits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from hiersum.audit import Audit, Fault, Finding, lineages
from hiersum.changes.records import Changes, PastRun
from hiersum.changes.scope import homes_of, within, without
from hiersum.model.crawl import Skipped
from hiersum.model.tree import Topic, urls_in
from hiersum.report.records import AuditExcerpt, Listed, fair_share
from hiersum.urls import matches

MAX_FINDINGS = 2000
"""Of one kind. More, and a large site's missing descriptions outweigh its tree in the file."""
MAX_RELATED = 20_000
"""Pages named by all findings together. More, and each broken link in a footer costs megabytes."""
URL = re.compile(r"\w+://\S*[^\s,;:.]")


@dataclass(frozen=True)
class Scope:
    root: Topic
    shown: Topic
    """The root or a topic below it, which may be cut to a depth."""
    omit: Sequence[str]

    @property
    def is_whole(self) -> bool:
        return self.shown.id == self.root.id

    @cached_property
    def urls(self) -> set[str]:
        return urls_in(self.shown)

    def hides(self, url: str | None) -> bool:
        return bool(self.omit and url and matches(url, self.omit))

    def holds(self, url: str | None) -> bool:
        return not self.hides(url) if self.is_whole else url in self.urls

    def reworded(self, text: str) -> str:
        """One of our sentences, without the URLs of omitted pages."""
        if not self.omit:
            return text
        return URL.sub(lambda url: "an omitted page" if self.hides(url[0]) else url[0], text)

    def skipped(self, pages: Iterable[Skipped]) -> list[Skipped]:
        return [
            replace(
                page,
                reason=self.reworded(page.reason),
                referrer=None if self.hides(page.referrer) else page.referrer,
                target=None if self.hides(page.target) else page.target,
            )
            if self.omit
            else page
            for page in pages
            if not self.hides(page.url) and (self.holds(page.url) or self.holds(page.referrer))
        ]

    def history(self, runs: Iterable[PastRun]) -> Iterator[PastRun]:
        """The runs come newest first."""
        later: list[Changes] = []
        for run in runs:
            changes = run.changes
            if changes and changes.since is not None:
                ours = within(without(changes, self.omit), self.root, self.shown, later)
                later.append(changes)
                changes = ours or None
            yield replace(run, changes=changes, failure=run.failure and self.reworded(run.failure))

    def audit(self, audit: Audit) -> AuditExcerpt:
        counts: dict[str, Counter[Fault]] = defaultdict(Counter)
        paths, kept = lineages(self.shown), []
        for found in self.findings(audit.findings):
            own = {paths[url] for url in found.pages if url in paths}
            for id in sorted({"", *chain(*own)}):
                counts[id][found.code] += 1
            if counts[""][found.code] <= MAX_FINDINGS:
                kept.append((found, sorted(path[-1] for path in own)))
        most = fair_share((max(len(f.related), len(topics)) for f, topics in kept), MAX_RELATED)
        listed = (
            Listed(
                *(f.code, f.url, f.topic_id, f.detail, f.related[:most]),
                unlisted=len(f.related[most:]),
                topics=tuple(topics[: max(most, 1)]),
            )
            for f, topics in kept
        )
        # The later notes count links of the whole site.
        notes = audit.notes if self.is_whole else audit.notes[:1]
        by_topic = {id: dict(own) for id, own in counts.items()}
        return AuditExcerpt(tuple(listed), by_topic, tuple(map(self.reworded, notes)))

    def findings(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        if self.shown is self.root and not self.omit:
            yield from findings
            return
        homes = homes_of(self.root, self.shown, ())
        for found in findings:
            home = homes.get(found.topic_id or "")
            if found.code.relates_its_pages:
                related = tuple(page for page in found.related if self.holds(page.url))
                is_ours = bool(related) or (
                    self.holds(found.url) and found.code != Fault.BROKEN_LINK
                )
            else:
                related = found.related
                is_ours = self.is_whole or not self.urls.isdisjoint(found.pages)
            names_omitted = any(map(self.hides, [found.url, *(page.url for page in related)]))
            if is_ours and not names_omitted:
                topic = home if self.is_whole else home or self.shown.id
                detail = self.reworded(found.detail)
                yield replace(found, topic_id=topic, detail=detail, related=related)

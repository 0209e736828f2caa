"""Comparing a page's first version in a span with its last, where its runs' diffs do not add up."""

from collections.abc import Sequence
from functools import partial

from hiersum.changes.edits import SiteContext, edits_in
from hiersum.changes.span import PageHistory
from hiersum.pipeline.edits import amounts_on, compared, unpacked
from hiersum.pipeline.stored import PageReader
from hiersum.store.content import page_versions
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord


def recheck(
    store: Store, histories: Sequence[PageHistory], first: RunRecord, last: RunRecord
) -> None:
    """Give each page its net diff in reading order, of the text that its runs found to matter."""
    old, new = page_versions(store, first.crawl), page_versions(store, last.crawl)
    pairs, found = set(), {}
    for history in histories:
        assert history.first and history.last
        was, now = (
            versions.get(url) or versions.get(url.partition("#")[0])
            for versions, url in ((old, history.first.url), (new, history.last.url))
        )
        if was and now:
            found[history.last.url] = history
            pairs.add((was, now))
    reader = PageReader(store, last.settings)
    rules = reader.last_rules() or reader.learn(list(new.values()))
    packed = [content for _, content in compared(reader, sorted(pairs), rules, rules) if content]
    site = SiteContext(len(new), amounts=amounts_on(reader, {**old, **new}), shares=False)
    edits = edits_in(partial(unpacked, packed), site).pages
    for url, history in found.items():
        diff, omitted = (edits[url].diff, edits[url].omitted) if url in edits else ((), 0)
        if history.texts is not None:
            diff = tuple(
                entry for entry in diff if not history.texts.isdisjoint((entry.was, entry.now))
            )
        # Its runs saw the whole site, and may have told an edit where these pages show only noise.
        if history.texts is None or len(diff) >= len(history.diff):
            history.diff, history.omitted = list(diff), omitted
            history.quotes = [q for q in history.quotes if any(q in (e.now or "") for e in diff)]

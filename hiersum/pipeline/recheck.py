"""Comparing a page's first version in a span with its last, where its runs' diffs do not add up."""

from collections.abc import Sequence
from functools import partial

from hiersum.model.span import Trail
from hiersum.pipeline.edits import compared, unpacked
from hiersum.pipeline.stored import PageReader
from hiersum.store.content import page_versions
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord
from hiersum.text.comparison.edits import Surroundings, edits_in


def recheck(store: Store, trails: Sequence[Trail], first: RunRecord, last: RunRecord) -> None:
    """Give each trail its net diff in reading order, of the text that its runs found to matter."""
    old, new = page_versions(store, first.crawl), page_versions(store, last.crawl)
    pairs, found = {}, {}
    for trail in trails:
        assert trail.first and trail.last
        was, now = (
            versions.get(url) or versions.get(url.partition("#")[0])
            for versions, url in ((old, trail.first.url), (new, trail.last.url))
        )
        if was and now:
            pairs[was, now], found[trail.last.url] = True, trail
    reader = PageReader(store, last.settings)
    rules = reader.last_rules() or reader.learn(list(new.values()))
    packed = [content for _, content in compared(reader, list(pairs), rules, rules) if content]
    edits, _ = edits_in(partial(unpacked, packed), Surroundings(len(new), shares=False))
    for url, trail in found.items():
        diff, omitted = (edits[url].diff, edits[url].omitted) if url in edits else ((), 0)
        if trail.texts is not None:
            diff = tuple(
                entry for entry in diff if not trail.texts.isdisjoint((entry.was, entry.now))
            )
        # Its runs saw the whole site, and may have told an edit where these pages show a habit.
        if trail.texts is None or len(diff) >= len(trail.diff):
            trail.diff, trail.omitted, trail.is_untold = list(diff), omitted, False

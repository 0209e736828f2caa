"""Forgetting old runs, and all that only they used."""

from sqlalchemy import exists, select

from hiersum.store.database import Store
from hiersum.store.runs import history, last_built, last_crawled
from hiersum.store.schema import bodies, pages, parses, runs, texts, topics, trees, versions

# Each key, and the column that refers to it. What goes first leaves orphans for the next.
REFERENCES = (
    (trees.c.id, runs.c.tree),
    (versions.c.id, pages.c.version),
    (parses.c.version, versions.c.id),
    (texts.c.version, versions.c.id),
    (bodies.c.id, versions.c.body),
)


def prune(store: Store, keep: int | None) -> None:
    """Keep the latest `keep` runs, or all, and always those that the next run builds on."""
    kept = history(store)
    if keep is None or len(kept) <= keep:
        return
    unfinished = next((run for run in reversed(kept) if run.status == "crawling"), None)
    needed = [run.id for run in (last_built(store), last_crawled(store), unfinished) if run]
    with store.transaction() as connection:
        connection.execute(
            runs.delete().where(runs.c.id < kept[-keep].id, runs.c.id.not_in(needed))
        )
        crawled = runs.c.crawl.between(pages.c.first_run, pages.c.run)
        connection.execute(pages.delete().where(~exists().where(crawled)))
        built = runs.c.id.between(topics.c.first_run, topics.c.last_run), runs.c.tree.is_not(None)
        ended = topics.c.last_run.is_not(None)
        connection.execute(topics.delete().where(ended, ~exists().where(*built)))
        for key, reference in REFERENCES:
            # EXCEPT is one pass on both databases; NOT IN and NOT EXISTS are quadratic on one.
            orphans = select(key).correlate(None).except_(select(reference))
            connection.execute(key.table.delete().where(key.in_(orphans)))

"""The store grows by what changed, and gives every kept run back whole."""

import random

from sqlalchemy import func, select

from hiersum.changes.records import Changes
from hiersum.model.crawl import CrawlStats
from hiersum.model.frontier import Resource
from hiersum.model.tree import Quote, Topic
from hiersum.options import Settings
from hiersum.store import runs, schema
from hiersum.store.changes import save_changes, stored_changes
from hiersum.store.frontier import Frontier, read_pages
from hiersum.store.pruning import prune
from hiersum.store.topics import read_root, save_topics, topic_names


def topic(id, name, children=()):
    return Topic(id, name, Quote("A label.", "u"), (), (), 0, (), tuple(children), None)


def count(store, table):
    with store.transaction() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def record(store, pages, root=None):
    """A run with these pages. Without a tree, its crawl fails."""
    run = runs.start_run(store, Settings())
    frontier = Frontier(store, run, None)
    for page in pages.values():
        frontier.add(page)
    frontier.commit()
    runs.finish_crawl(store, run, CrawlStats(), None if root else "down")
    if root:
        runs.save_tree(store, runs.last_crawled(store), b"")
        save_topics(store, run, root)
        save_changes(store, Changes(run, None, runs.now()))
    return run


def test_an_unchanged_site_adds_no_rows(store):
    for night, state in enumerate(["fetched", "unchanged", "unchanged", "fetched"]):
        pages = {url: Resource(url, state=state, etag=str(night)) for url in "abc"}
        record(store, pages, topic("t0", "Farm", [topic("t1", "Bees")]))
    assert (count(store, schema.pages), count(store, schema.topics)) == (3, 2)


def test_every_kept_run_comes_back_through_random_changes_failures_and_pruning(store):
    chance, kept = random.Random(0), {}
    for step in range(16):
        urls = chance.sample("abcdef", 4)
        pages = {url: Resource(url, state="fetched", version=chance.choice("xxxy")) for url in urls}
        root = topic("t0", "Farm", (topic(url, pages[url].version) for url in sorted(urls)))
        if step % 5 == 2:
            record(store, pages)
        else:
            kept[record(store, pages, root)] = pages, root
        if step % 6 == 5:
            prune(store, 4)
        for run in (run.id for run in runs.history(store) if run.tree):
            assert (read_pages(store, run), read_root(store, run)) == kept[run]
    prune(store, 1)
    assert (count(store, schema.pages), count(store, schema.topics)) == (4, 5)
    assert [changes.run for changes in stored_changes(store, 99, 99)] == sorted(kept, reverse=True)


def test_a_topics_lineage_is_that_of_the_latest_tree(store):
    record(store, {}, topic("t0", "Farm", [topic("t2", "Wax")]))
    record(store, {}, topic("t0", "Farm", [topic("t1", "Bees", [topic("t2", "Wax")])]))
    assert topic_names(store)["t2"] == ("t1", "Wax")

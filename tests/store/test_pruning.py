import pytest
from sqlalchemy import select

from hiersum.model.crawl import CrawlStats
from hiersum.options import Settings
from hiersum.store import runs, schema
from hiersum.store.content import page_versions
from hiersum.store.pruning import prune
from hiersum.store.texts import save_parses


def crawl(store, *texts, finished=True, failure=None):
    """A crawl with one page for each text, which also names its version and its body."""
    run = runs.start_run(store, Settings())
    with store.transaction() as connection:
        connection.execute(
            schema.pages.insert().values(
                run=run, first_run=run, key="?", url="?", state="failed", depth=0
            )
        )
        for text in texts:
            rows = {
                schema.bodies: {"id": text, "content": b""},
                schema.versions: {"id": text, "url": text, "body": text, "content_type": ""}
                | {"skim": b""},
                schema.pages: {
                    "run": run,
                    "first_run": run,
                    "key": text,
                    "url": text,
                    "version": text,
                }
                | {"state": "fetched", "depth": 0},
            }
            for table, row in rows.items():
                connection.execute(store.insert_new(table).values(row))
    save_parses(store, dict.fromkeys(texts, b""), reading="r")
    if finished:
        runs.finish_crawl(store, run, CrawlStats(), failure)


def build(store, tree):
    run = runs.next_built(store, runs.last_crawled(store))
    runs.save_tree(store, run, tree.encode())


def held(store, column):
    with store.transaction() as connection:
        return set(connection.scalars(select(column)))


def test_what_only_old_runs_used_goes_with_them(store):
    for texts in ("ab", "bc", "cd"):
        crawl(store, *texts)
        build(store, texts)
    prune(store, 2)
    assert held(store, schema.runs.c.id) == {2, 3}
    assert [set(page_versions(store, run)) for run in (2, 3)] == [set("bc"), set("cd")]
    assert held(store, schema.trees.c.content) == {b"bc", b"cd"}
    for column in (schema.versions.c.id, schema.bodies.c.id, schema.parses.c.version):
        assert held(store, column) == {"b", "c", "d"}


@pytest.mark.parametrize("keep", [None, 2, 3])
def test_nothing_goes_within_the_limit(store, keep):
    crawl(store, "a")
    crawl(store, "b")
    prune(store, keep)
    assert held(store, schema.bodies.c.id) == {"a", "b"}


def test_a_rebuilt_tree_keeps_the_pages_of_its_pruned_crawl(store):
    crawl(store, "a")
    build(store, "first")
    build(store, "second")
    prune(store, 1)
    assert [(run.id, run.crawl) for run in runs.history(store)] == [(2, 1)]
    assert page_versions(store, 1) == {"a": "a"}
    assert held(store, schema.trees.c.content) == {b"second"}


def test_the_last_tree_the_last_crawl_and_an_unfinished_one_stay(store):
    for texts in "ab":
        crawl(store, texts)
        build(store, texts)
    crawl(store, "c")
    crawl(store, "d", finished=False)
    crawl(store, failure="down")
    crawl(store, failure="down")
    prune(store, 1)
    statuses = {run.id: run.status for run in runs.history(store)}
    assert statuses == {2: "built", 3: "crawled", 4: "crawling", 6: "failed"}
    assert held(store, schema.bodies.c.id) == {"b", "c", "d"}
